/** Runs a short task on an executor for a caller who waits for its result. */
package dev.sluice.scheduler.errand;
