/** Events, approvals and the dependencies between flows. */
package dev.sluice.contracts.wait;
