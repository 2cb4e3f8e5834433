/** Who may do what, through both APIs of a whole server. */
package dev.sluice.systemtests.access;
