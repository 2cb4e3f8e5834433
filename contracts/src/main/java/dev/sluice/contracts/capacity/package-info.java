/** Pools, queues, and the jobs that hold or wait for them. */
package dev.sluice.contracts.capacity;
