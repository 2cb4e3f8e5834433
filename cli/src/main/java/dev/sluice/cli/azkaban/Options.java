package dev.sluice.cli.azkaban;

import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Overlap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** A run's options. Azkaban ignores those that name a job which the flow lacks, so they are left out. */
final class Options {
    /** A schedule and an execution have the same options under other names. */
    private record Spelling(
            String parameters, String disabled, String overlap, String overridden, String first, String last) {}

    private static final Spelling OF_SCHEDULE = new Spelling(
            "flowParameters",
            "disabledJobs",
            "concurrentOption",
            "Overridden",
            "notifyOnFirstFailure",
            "notifyOnLastFailure");
    private static final Spelling OF_EXECUTION = new Spelling(
            "flowParam", "disabled", "concurrentOptions", "Override", "notifyFailureFirst", "notifyFailureLast");

    private final Graph graph;
    private final Consumer<String> warnings;

    Options(Graph graph, Consumer<String> warnings) {
        this.graph = graph;
        this.warnings = warnings;
    }

    RunRequest ofSchedule(String project, String flow, JsonNode options) {
        return read(project, flow, options, OF_SCHEDULE);
    }

    RunRequest ofExecution(String project, String flow, JsonNode options) {
        return read(project, flow, options, OF_EXECUTION);
    }

    boolean isKnown(String path) {
        boolean known = graph.find(path).isPresent();
        if (!known) {
            warnings.accept("It names the job '%s', which the flow lacks. That is left out.".formatted(path));
        }
        return known;
    }

    /** Sorted, so that the same keys always read the same. */
    static Map<String, String> texts(JsonNode object) {
        var texts = new TreeMap<String, String>();
        object.forEachEntry((key, value) -> texts.put(key, value.asString("")));
        return texts;
    }

    private RunRequest read(String project, String flow, JsonNode options, Spelling names) {
        var byNode = new TreeMap<String, Map<String, String>>();
        options.path("runtimeProperties").forEachEntry((path, keys) -> {
            if (!path.equals("ROOT") && isKnown(path)) {
                byNode.put(path, texts(keys));
            }
        });
        var disabled = new ArrayList<String>();
        collect(options.path(names.disabled()), "", disabled);
        var notifications = new Notifications(
                recipients(options, "successEmails", names),
                recipients(options, "failureEmails", names),
                options.path(names.first()).asBoolean(true),
                options.path(names.last()).asBoolean(false),
                Map.of());
        return new RunRequest(
                project,
                flow,
                null,
                texts(options.path(names.parameters())),
                byNode,
                disabled.stream().filter(this::isKnown).distinct().sorted().toList(),
                failureAction(options.path("failureAction").asString("")),
                overlap(
                        options.path(names.overlap()).asString("skip"),
                        options.path("pipelineLevel").asInt(1)),
                notifications,
                null,
                null,
                List.of(),
                false);
    }

    /** Older versions give a job as its name, and call an embedded flow's name {@code id}. */
    private static void collect(JsonNode list, String prefix, List<String> paths) {
        for (JsonNode entry : list) {
            String name = entry.isObject()
                    ? entry.path(entry.has("id") ? "id" : "name").asString()
                    : entry.asString();
            if (entry.path("children").isArray()) {
                collect(entry.path("children"), prefix + name + ":", paths);
            } else {
                paths.add(prefix + name);
            }
        }
    }

    private static List<String> recipients(JsonNode options, String list, Spelling names) {
        return options.path(list + names.overridden()).asBoolean(false)
                ? Azkaban.strings(options.path(list)).stream()
                        .filter(StringUtils::isNotBlank)
                        .toList()
                : List.of();
    }

    /** Always given, because a file's {@code failure.action} has had no effect there. */
    private static FailureAction failureAction(String name) {
        return switch (name) {
            case "CANCEL_ALL", "cancelImmediately" -> FailureAction.CANCEL_IMMEDIATELY;
            case "FINISH_ALL_POSSIBLE", "finishPossible" -> FailureAction.FINISH_POSSIBLE;
            default -> FailureAction.FINISH_CURRENT;
        };
    }

    private static Overlap overlap(String name, int pipelineLevel) {
        return switch (name) {
            case "skip" -> Overlap.SKIP;
            case "queue" -> Overlap.QUEUE;
            case "pipeline" ->
                switch (pipelineLevel) {
                    case 2 -> Overlap.PIPELINE_CHILDREN;
                    case 3 -> Overlap.PIPELINE_FLOW;
                    default -> Overlap.PIPELINE_JOB;
                };
            default -> Overlap.ALLOW;
        };
    }
}
