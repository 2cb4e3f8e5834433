/** The client of the REST API, and where its server and its login come from. It loads nothing of Spring. */
package dev.sluice.cli.remote;
