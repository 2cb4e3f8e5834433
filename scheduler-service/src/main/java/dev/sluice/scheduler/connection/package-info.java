/** Tests of connections, and ad-hoc queries. An executor does both, so no service calls an address that a user gave. */
package dev.sluice.scheduler.connection;
