package dev.sluice.cli.run;

import dev.sluice.cli.terminal.Cells;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Shows a run as plain lines. On a terminal they are coloured, and under them stand the jobs that are running and how
 * far the run has got.
 */
public final class Screen {
    private static final int MOST_RUNNING_SHOWN = 8;
    private static final String ESC = "\u001b[";

    private final PrintWriter out;
    private final boolean terminal;
    private final Set<Node> ended = new HashSet<>();
    private final Map<Node, Instant> running = new LinkedHashMap<>();
    private int footerLines;

    public Screen(PrintWriter out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    void showOutput(String job, String line) {
        print(paint("2", job + " | ") + line);
    }

    void show(Change change) {
        Node node = change.node();
        NodeState state = change.after();
        if (!node.isFlow()) {
            track(node, state);
        }
        if (!change.isNewStatus()) {
            if (state.isHeldFor(Hold.Kind.WAIT)) {
                print(node.path() + " is " + state.reason());
            }
            return;
        }
        String name = node.isRoot() ? "Flow " + node.name() : node.path();
        String reason = state.reason() == null ? "" : ": " + state.reason();
        if (state.status().isFinal()) {
            print(name + " " + paint(colourOf(state.status()), state.status().name()) + took(state) + reason);
            out.flush();
        } else if (state.isHeldFor(Hold.Kind.RETRY_DELAY)) {
            print(name + " is " + state.reason());
        } else if (state.status() == Status.RUNNING && !node.isFlow() && !terminal) {
            print(name + " started" + (state.attempt() == 0 ? "" : " (attempt " + state.attempt() + ")"));
        }
    }

    private void track(Node job, NodeState state) {
        if (state.status().isFinal()) {
            ended.add(job);
            running.remove(job);
        } else {
            ended.remove(job);
            if (state.startedAt() != null) {
                running.put(job, state.startedAt());
            }
        }
    }

    void refresh(Graph graph) {
        if (terminal) {
            eraseFooter();
            Instant now = Instant.now();
            running.entrySet().stream()
                    .limit(MOST_RUNNING_SHOWN)
                    .forEach(job -> printFooter("  " + job.getKey().path() + " " + paint("34", "RUNNING") + " for "
                            + seconds(job.getValue(), now)));
            // Counted each time, since a forEach adds jobs.
            long jobs = graph.nodes().stream().filter(node -> !node.isFlow()).count();
            printFooter("%d of %d jobs done, %d running".formatted(ended.size(), jobs, running.size()));
        }
        out.flush();
    }

    private void print(String line) {
        eraseFooter();
        out.print(line + "\n");
    }

    /** With wrapping off, so that each takes one row and can be erased. */
    private void printFooter(String line) {
        out.print(ESC + "?7l" + line + ESC + "?7h\n");
        footerLines++;
    }

    private void eraseFooter() {
        if (footerLines > 0) {
            out.print(ESC + footerLines + "F" + ESC + "J");
            footerLines = 0;
        }
    }

    private String paint(String style, String text) {
        return terminal ? ESC + style + "m" + text + ESC + "0m" : text;
    }

    private static String colourOf(Status status) {
        return switch (status) {
            case SUCCEEDED -> "32";
            case FAILED, KILLED -> "31";
            default -> "33";
        };
    }

    private static String took(NodeState state) {
        Instant start = state.startedAt();
        Instant end = state.endedAt();
        return start == null || end == null || start.equals(end) ? "" : " in " + seconds(start, end);
    }

    private static String seconds(Instant from, Instant to) {
        return Cells.of(Duration.between(from, to));
    }
}
