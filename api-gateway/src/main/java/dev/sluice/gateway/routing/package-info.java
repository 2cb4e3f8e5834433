/** Passes REST calls to the service that owns them with the services' own token. What no route names, {@code /internal} too, stays out. */
package dev.sluice.gateway.routing;
