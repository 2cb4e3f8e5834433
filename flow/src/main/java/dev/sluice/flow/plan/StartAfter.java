package dev.sluice.flow.plan;

/**
 * Each time that a run of another flow ends, this flow gets a run for the same period.
 *
 * @param line where the flow's file says so
 */
public record StartAfter(FlowName flow, On on, int line) {
    public enum On {
        SUCCESS,
        /** Any other end, a kill included. */
        FAILURE,
        END;

        public boolean includes(boolean succeeded) {
            return this == END || (this == SUCCESS) == succeeded;
        }
    }
}
