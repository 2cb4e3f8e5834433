/** Who a caller is, and what they may do. */
package dev.sluice.contracts.access;
