/** The commands that make, check and deploy a project, and those for the projects on a server. */
package dev.sluice.cli.project;
