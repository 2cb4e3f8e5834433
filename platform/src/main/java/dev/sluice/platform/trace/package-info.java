/** OpenTelemetry traces. Unless an OTLP endpoint is set there is no bean of this package, and none of the SDK is loaded. */
package dev.sluice.platform.trace;
