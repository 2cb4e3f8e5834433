/** The scheduler's own copies of grants and users, so that no check of a permission waits for another service. */
package dev.sluice.scheduler.access;
