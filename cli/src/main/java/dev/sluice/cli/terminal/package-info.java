/** What a command has around it: its environment, its input, and a screen that users' text cannot take over. */
package dev.sluice.cli.terminal;
