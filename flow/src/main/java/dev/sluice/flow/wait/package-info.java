/** Nodes of {@code type: wait}: what each waits for, and when it is checked, met or timed out. No clock, thread or I/O. */
package dev.sluice.flow.wait;
