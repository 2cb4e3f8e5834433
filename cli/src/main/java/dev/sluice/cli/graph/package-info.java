/** Draws a flow's graph, from a folder or a server. */
package dev.sluice.cli.graph;
