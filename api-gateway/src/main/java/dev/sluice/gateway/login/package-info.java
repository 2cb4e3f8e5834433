/** The ways in: a password, single sign-on, and the bearer tokens that the REST API takes. */
package dev.sluice.gateway.login;
