package dev.sluice.flow.condition;

import org.jspecify.annotations.Nullable;

/** One piece of a condition. */
sealed interface Term {

    /** An operator or a bracket. */
    record Symbol(String text) implements Term {}

    /** A String, a Double or a Boolean. */
    record Constant(Object value) implements Term {}

    record Output(String job, String key, @Nullable String fallback) implements Term {}

    /** Any property, as it is written. */
    record Reference(String text) implements Term {}

    record MacroName(Macro macro) implements Term {}
}
