/**
 * The one permission check. A route says what it {@link dev.sluice.platform.access.Needs}, the service that owns the
 * data knows the grants, and {@link dev.sluice.platform.access.Rights} decides.
 */
package dev.sluice.platform.access;
