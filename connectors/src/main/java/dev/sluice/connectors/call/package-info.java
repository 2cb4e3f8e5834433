/** What a job type hands to its child JVM, and how that JVM runs it. */
package dev.sluice.connectors.call;
