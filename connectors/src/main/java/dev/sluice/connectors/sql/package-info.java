/** Statements, checks and queries over JDBC. */
package dev.sluice.connectors.sql;
