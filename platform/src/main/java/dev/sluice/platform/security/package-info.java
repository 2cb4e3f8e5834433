/**
 * Who is calling, and what they may do. {@code /api} takes a user's token, which the gateway signs; {@code /internal}
 * takes a service's, signed with the shared secret, or for an executor an attempt's. No kind works in another's place.
 */
package dev.sluice.platform.security;
