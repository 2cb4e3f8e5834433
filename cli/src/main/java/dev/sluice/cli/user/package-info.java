/** The commands for users, their API tokens, and their grants in projects. */
package dev.sluice.cli.user;
