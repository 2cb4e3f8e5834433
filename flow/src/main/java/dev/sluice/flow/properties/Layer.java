package dev.sluice.flow.properties;

import java.util.Map;

/**
 * Properties from one source. In a list of layers, a later one wins.
 *
 * @param source where they come from, in words for a person: a file's name, {@code parameters}, {@code outputs of load}
 * @param literal whether the values are data, in which references and expressions mean nothing
 */
public record Layer(String source, Map<String, String> values, boolean literal) {

    /** The source of the parameters that a run was given. */
    public static final String PARAMETERS = "parameters";
    /** With a node's path after it, the source of those that are aimed at that node. */
    public static final String PARAMETERS_FOR = "parameters for ";
    /** The source of a flow's default parameters. */
    public static final String DEFAULT_PARAMETERS = "param.override";

    public static Layer of(String source, Map<String, String> values) {
        return new Layer(source, values, false);
    }

    public static Layer ofData(String source, Map<String, String> values) {
        return new Layer(source, values, true);
    }

    /** Whether it is part of the job's definition, and not something that a run brings. */
    boolean authored() {
        return !literal
                && !source.equals(PARAMETERS)
                && !source.equals(DEFAULT_PARAMETERS)
                && !source.startsWith(PARAMETERS_FOR);
    }
}
