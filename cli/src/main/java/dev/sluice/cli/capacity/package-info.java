/** The commands for pools and executors. */
package dev.sluice.cli.capacity;
