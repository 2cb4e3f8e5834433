/** Flows that wait for other flows' runs, or are started by their ends. */
package dev.sluice.scheduler.dependency;
