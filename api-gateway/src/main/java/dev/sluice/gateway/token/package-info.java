/** The JWTs that the gateway signs, for clients and for the services, and the keys that it signs them with. */
package dev.sluice.gateway.token;
