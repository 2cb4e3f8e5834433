package dev.sluice.flow.plan;

import java.util.Locale;

/** Airflow's rules for when a node runs, going by how its parents ended. */
public enum TriggerRule {
    ALL_SUCCESS,
    ALL_FAILED,
    ALL_DONE,
    ALL_SKIPPED,
    ALL_DONE_MIN_ONE_SUCCESS,
    ONE_SUCCESS,
    ONE_FAILED,
    ONE_DONE,
    NONE_FAILED,
    NONE_FAILED_MIN_ONE_SUCCESS,
    NONE_SKIPPED,
    /** No node is a set-up task in Airflow's sense, so this is {@link #ALL_DONE}. */
    ALL_DONE_SETUP_SUCCESS,
    ALWAYS;

    /** As a file spells it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
