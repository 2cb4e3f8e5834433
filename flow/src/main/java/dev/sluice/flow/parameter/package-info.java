/** The values of the parameters that a flow declares: checked, and written one way however they were typed. */
package dev.sluice.flow.parameter;
