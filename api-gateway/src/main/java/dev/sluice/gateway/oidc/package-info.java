/** OpenID Connect: the browser's code flow, and the provider's own tokens on the API. */
package dev.sluice.gateway.oidc;
