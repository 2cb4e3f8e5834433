/** The command line against a real server. */
package dev.sluice.systemtests.cli;
