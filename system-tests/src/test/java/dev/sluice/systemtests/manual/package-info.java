/** Holds the manual against the product. */
package dev.sluice.systemtests.manual;
