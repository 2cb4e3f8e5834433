/** The commands for what a project stores for its jobs: secrets, variables and connections. */
package dev.sluice.cli.secret;
