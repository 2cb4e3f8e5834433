/** The way from one machine to many, on a PostgreSQL and a Kafka that take nothing but TLS. */
package dev.sluice.systemtests.growth;
