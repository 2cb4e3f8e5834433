/** The commands that start a run on a server, look into it and steer it. */
package dev.sluice.cli.runs;
