/** Views across projects: what needs attention, and where a name is. */
package dev.sluice.scheduler.overview;
