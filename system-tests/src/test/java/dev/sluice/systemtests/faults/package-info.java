/** Faults in a local cluster: single ones with a known outcome, and seeded trials that check the promises under many. */
package dev.sluice.systemtests.faults;
