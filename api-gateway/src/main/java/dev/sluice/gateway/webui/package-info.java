/** Serves the web UI's files under {@code /ui}, and sends browsers there from Azkaban's pages. */
package dev.sluice.gateway.webui;
