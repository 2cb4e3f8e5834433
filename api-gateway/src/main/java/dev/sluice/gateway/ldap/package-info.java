/** Checks passwords against an LDAP directory, and reads people's groups from it. */
package dev.sluice.gateway.ldap;
