/** Finding jobs by their owner, across projects. */
package dev.sluice.project.owner;
