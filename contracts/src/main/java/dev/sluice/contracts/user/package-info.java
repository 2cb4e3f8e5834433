/** Users, groups and roles, which the gateway keeps. */
package dev.sluice.contracts.user;
