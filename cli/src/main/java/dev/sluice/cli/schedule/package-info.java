/** The commands for schedules. */
package dev.sluice.cli.schedule;
