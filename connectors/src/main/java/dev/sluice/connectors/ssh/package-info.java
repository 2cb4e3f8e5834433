/** A bash script on another machine. */
package dev.sluice.connectors.ssh;
