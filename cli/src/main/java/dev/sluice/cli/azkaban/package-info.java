/** Reads a live Azkaban and its {@code conf} folder, in Sluice's terms. Nothing here changes either. */
package dev.sluice.cli.azkaban;
