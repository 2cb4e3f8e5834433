/** The commands that save a login, and choose among the saved servers. */
package dev.sluice.cli.login;
