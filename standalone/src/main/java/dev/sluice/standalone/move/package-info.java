/** Moves an installation's data from its embedded PostgreSQL to an outside one. */
package dev.sluice.standalone.move;
