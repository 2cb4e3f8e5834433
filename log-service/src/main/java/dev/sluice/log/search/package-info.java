/** Finds text in logs by reading them. Each call does a bounded amount of that, and says where the next goes on. */
package dev.sluice.log.search;
