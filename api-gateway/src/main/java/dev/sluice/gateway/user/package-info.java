/** People, their groups and roles, and what these add up to. */
package dev.sluice.gateway.user;
