/** Takes in a project from Azkaban: its schedules, which stay paused until the cut-over, and its ended runs. */
package dev.sluice.scheduler.imports;
