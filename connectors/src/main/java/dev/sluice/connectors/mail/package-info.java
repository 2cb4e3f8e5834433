/** One mail over SMTP. */
package dev.sluice.connectors.mail;
