package dev.sluice.contracts.secret;

/** @param message what was reached, or what went wrong */
public record ConnectionTestResult(boolean ok, String message) {}
