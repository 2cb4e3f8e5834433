/** A PostgreSQL and a Kafka that Sluice does not start: their settings, and what is checked before they are used. */
package dev.sluice.standalone.outside;
