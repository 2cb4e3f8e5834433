/** The commands that begin a backfill and act on one. */
package dev.sluice.cli.backfill;
