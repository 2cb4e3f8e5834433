package dev.sluice.flow.wait;

import dev.sluice.flow.plan.FlowName;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.secret.ConnectionTasks;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one wait is for, with all references replaced. */
public sealed interface Awaited {
    /** Completes "waiting for". */
    String inWords();

    /** How long after one look the next is due; null if word of any change comes by itself. */
    default @Nullable Duration every() {
        return null;
    }

    /**
     * Its keys may hold secrets that only an executor can read, so the specifics are left to the check.
     *
     * @param limit for one check
     */
    record Check(String kind, Duration every, Duration limit) implements Awaited {
        private static final String PREFIX = "wait.";

        /** The job type under which an executor knows the check of this kind. */
        public static String jobTypeOf(String kind) {
            return PREFIX + kind;
        }

        /** Empty for the type of an ordinary job. */
        public static Optional<String> kindOf(String jobType) {
            return jobType.startsWith(PREFIX) ? Optional.of(jobType.substring(PREFIX.length())) : Optional.empty();
        }

        /** For messages: the types that a node may have, given all that an executor knows. */
        public static String nodeTypesAmong(Collection<String> jobTypes) {
            return jobTypes.stream()
                    .filter(type -> !ConnectionTasks.includes(type))
                    .map(type -> type.startsWith(PREFIX) ? Node.WAIT : type)
                    .distinct()
                    .collect(Collectors.joining(", "));
        }

        @Override
        public String inWords() {
            return "the " + kind + " check to pass";
        }
    }

    record Time(Instant until, String inWords) implements Awaited {}

    /** @param key if given, only an event with this key counts */
    record Event(String name, @Nullable String key, Window window) implements Awaited {
        @Override
        public String inWords() {
            return "event '" + name + "'" + (key == null ? "" : " with key '" + key + "'");
        }
    }

    /**
     * A Kafka record.
     *
     * @param match is searched for in its value
     * @param keepsData whether its value becomes the wait's outputs
     */
    record Message(
            String topic, @Nullable String key, @Nullable Pattern match, Window window, boolean keepsData)
            implements Awaited {
        @Override
        public String inWords() {
            return "a record in topic " + topic
                    + (key == null ? "" : " with key '" + key + "'")
                    + (match == null ? "" : " that matches '" + match + "'");
        }
    }

    /**
     * Which of the events that came before the wait began still count.
     *
     * @param onlyUnused whether one is spent once this wait has passed with it, or a later one, for another logical date
     */
    record Window(Instant since, boolean onlyUnused) {}

    /** @param approvers users, and groups as {@code group:NAME}; empty if it names none */
    record Approval(String question, List<String> approvers) implements Awaited {
        public boolean names(String user, Collection<String> groups) {
            return approvers.contains(user) || groups.stream().anyMatch(group -> approvers.contains("group:" + group));
        }

        @Override
        public String inWords() {
            return "approval" + (approvers.isEmpty() ? "" : " by " + String.join(" or ", approvers)) + ": " + question;
        }
    }

    /** @param byDate whether the other flow's runs are matched by their date rather than their interval */
    record Runs(FlowName flow, boolean byDate, Duration every) implements Awaited {
        @Override
        public String inWords() {
            return "flow " + flow;
        }
    }
}
