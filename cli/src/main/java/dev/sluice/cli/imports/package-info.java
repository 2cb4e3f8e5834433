/**
 * {@code sluice import}. All that it remembers is kept by the server, and each step compares before it writes, so it can
 * be broken off and repeated at any point, from any machine.
 */
package dev.sluice.cli.imports;
