package dev.sluice.flow.properties;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Works out values that refer to each other. Results and failures are both remembered, and the chain of references is
 * kept on the heap, so neither its length nor its fan-out matters.
 */
final class Resolver {

    /** Many keys that each repeat a large value must not fill the heap. */
    private static final int FULL_VALUES_PER_JOB = 64;

    private final Function<String, @Nullable Layer> layerOf;
    private final Supplier<RunClock> clock;
    private final int maxValueLength;
    private final Map<String, MarkedText> resolved = new HashMap<>();
    private final Map<String, PropertyException> failed = new HashMap<>();
    private final Expressions expressions = new Expressions(this);
    private long copied;

    Resolver(Function<String, @Nullable Layer> layerOf, Supplier<RunClock> clock, int maxValueLength) {
        this.layerOf = layerOf;
        this.clock = clock;
        this.maxValueLength = maxValueLength;
    }

    String resolve(String key, String written) {
        if (!resolved.containsKey(key) && !failed.containsKey(key)) {
            settle(key, written);
        }
        PropertyException failure = failed.get(key);
        if (failure != null) {
            throw cannotBeWorkedOut(key, failure);
        }
        return String.valueOf(resolved.get(key));
    }

    String expand(String text) {
        return complete(Substitution.lenient(text, this)).toString();
    }

    /** Replaces the references in a text that belongs to the key, which need not be its winning value. */
    MarkedText substitute(String key, String text) {
        try {
            return complete(Substitution.strict(key, text, this));
        } catch (PropertyException e) {
            throw cannotBeWorkedOut(key, e);
        }
    }

    String evaluate(String key, String text) {
        MarkedText substituted = substitute(key, text);
        try {
            return expressions.evaluateIn(key, substituted).toString();
        } catch (PropertyException e) {
            throw cannotBeWorkedOut(key, e);
        }
    }

    private static PropertyException cannotBeWorkedOut(String key, PropertyException cause) {
        return new PropertyException(
                "The property '%s' cannot be worked out: %s".formatted(key, cause.what()), cause.fix());
    }

    private MarkedText complete(Substitution substitution) {
        for (String needed = substitution.advance(); needed != null; needed = substitution.advance()) {
            settle(needed, written(needed));
        }
        return substitution.result();
    }

    RunClock clock() {
        return clock.get();
    }

    boolean isSet(String key) {
        return layerOf.apply(key) != null;
    }

    /** The value of a key that is set, or null if it has yet to be worked out. Throws what working it out threw. */
    @Nullable
    MarkedText known(String key) {
        PropertyException failure = failed.get(key);
        if (failure != null) {
            throw failure;
        }
        return resolved.get(key);
    }

    /** Adds a value to a text, within the limits. */
    void append(String key, MarkedText text, MarkedText value) {
        if ((long) text.length() + value.length() > maxValueLength) {
            throw tooLong("'%s' grows past the limit of %d characters".formatted(key, maxValueLength));
        }
        copied += value.length();
        long allowed = (long) FULL_VALUES_PER_JOB * Math.max(maxValueLength, JobProperties.DEFAULT_MAX_VALUE_LENGTH);
        if (copied > allowed) {
            throw tooLong("the job's values together grow past the limit of %d characters".formatted(allowed));
        }
        text.append(value);
    }

    private void settle(String key, String written) {
        var waiting = new ArrayDeque<Substitution>();
        var chain = new LinkedHashSet<String>();
        try {
            chain.add(key);
            begin(key, written, waiting);
            while (!waiting.isEmpty()) {
                Substitution current = waiting.element();
                String needed = current.advance();
                if (needed == null) {
                    resolved.put(current.key(), expressions.evaluateIn(current.key(), current.result()));
                    waiting.pop();
                    chain.remove(current.key());
                } else if (!chain.add(needed)) {
                    throw cycle(chain, needed);
                } else if (!begin(needed, written(needed), waiting)) {
                    chain.remove(needed);
                }
            }
        } catch (PropertyException e) {
            chain.forEach(each -> failed.put(each, e));
        }
    }

    /** Returns whether the key has to wait its turn; a plain value is settled at once. */
    private boolean begin(String key, String written, ArrayDeque<Substitution> waiting) {
        Layer layer = layerOf.apply(key);
        boolean isData = layer != null && layer.literal();
        if (isData || written.indexOf('$') < 0) {
            resolved.put(key, MarkedText.of(written, isData));
            return false;
        }
        waiting.push(Substitution.strict(key, written, this));
        return true;
    }

    private String written(String key) {
        Layer layer = layerOf.apply(key);
        return layer == null ? "" : layer.values().getOrDefault(key, "");
    }

    private static PropertyException cycle(Set<String> chain, String repeated) {
        String circle = String.join(
                " -> ", chain.stream().dropWhile(key -> !key.equals(repeated)).toList());
        return new PropertyException(
                "the references go round in a circle, %s -> %s"
                        .formatted(StringUtils.abbreviate(circle, 300), repeated),
                "give one of them a value that does not depend on itself; to extend an inherited value, use a new key");
    }

    private static PropertyException tooLong(String what) {
        return new PropertyException(what, "pass large values in a file");
    }
}
