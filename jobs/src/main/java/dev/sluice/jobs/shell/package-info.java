/** The {@code shell} type, and how a bash script gets its values as variables, here or on another machine. */
package dev.sluice.jobs.shell;
