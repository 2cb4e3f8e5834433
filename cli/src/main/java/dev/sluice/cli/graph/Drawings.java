package dev.sluice.cli.graph;

import dev.sluice.cli.graph.Layout.Box;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.project.FlowGraph;
import java.util.List;

/** A graph in each format. The methods call themselves only for embedded flows, whose depth is limited. */
final class Drawings {
    private static final String INDENT = "  ";

    private Drawings() {}

    static String text(Layout layout) {
        var out = new StringBuilder();
        text(layout.top, "", out);
        return out.toString();
    }

    static String mermaid(Layout layout) {
        var out = new StringBuilder("flowchart TD\n");
        mermaid(layout.top, INDENT, out);
        return out.toString();
    }

    static String dot(Layout layout) {
        var out = new StringBuilder("digraph {\n  compound=true\n  node [shape=box]\n");
        dot(layout.top, INDENT, out);
        return out.append("}\n").toString();
    }

    private static void text(List<Box> boxes, String indent, StringBuilder out) {
        for (Box box : boxes) {
            FlowGraph.Node node = box.node;
            String after = node.dependsOn().isEmpty() ? "" : " <- " + String.join(", ", node.dependsOn());
            String condition = node.condition() == null ? "" : " if " + node.condition();
            out.append(indent)
                    .append(Text.line(node.name() + " (" + node.type() + ")" + after + condition))
                    .append('\n');
            text(box.members, indent + INDENT, out);
        }
    }

    private static void mermaid(List<Box> boxes, String indent, StringBuilder out) {
        for (Box box : boxes) {
            String named = box.id + "[\"" + mermaidLabel(box.node.name()) + "\"]\n";
            if (box.members.isEmpty()) {
                out.append(indent).append(named);
            } else {
                out.append(indent).append("subgraph ").append(named);
                mermaid(box.members, indent + INDENT, out);
                out.append(indent).append("end\n");
            }
            for (Box parent : box.parents) {
                out.append(indent)
                        .append(parent.id)
                        .append(" --> ")
                        .append(box.id)
                        .append('\n');
            }
        }
    }

    /** Mermaid reads HTML and Markdown in a label, so a sign that could be either goes by its number. */
    private static String mermaidLabel(String name) {
        var label = new StringBuilder();
        int[] points = Text.line(name).codePoints().toArray();
        for (int i = 0; i < points.length; i++) {
            boolean withinWord = i > 0
                    && i < points.length - 1
                    && Character.isLetterOrDigit(points[i - 1])
                    && Character.isLetterOrDigit(points[i + 1]);
            if (Character.isLetterOrDigit(points[i]) || (withinWord && " _-.".indexOf(points[i]) >= 0)) {
                label.appendCodePoint(points[i]);
            } else {
                label.append('#').append(points[i]).append(';');
            }
        }
        return label.toString();
    }

    private static void dot(List<Box> boxes, String indent, StringBuilder out) {
        for (Box box : boxes) {
            String name = Text.line(box.node.name());
            String label = "label=\""
                    + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;") + "\"";
            if (box.members.isEmpty()) {
                out.append(indent + box.id + " [" + label + "]\n");
            } else {
                out.append(indent + "subgraph cluster_" + box.id + " {\n" + indent + INDENT + label + "\n");
                dot(box.members, indent + INDENT, out);
                out.append(indent).append("}\n");
            }
            for (Box parent : box.parents) {
                out.append(indent).append(dotEdge(parent, box)).append('\n');
            }
        }
    }

    /** An edge in DOT joins two nodes, and is cut off where it meets the frame of an embedded flow. */
    private static String dotEdge(Box from, Box to) {
        Box last = from;
        while (!last.members.isEmpty()) {
            last = last.members.get(last.members.size() - 1);
        }
        Box first = to;
        while (!first.members.isEmpty()) {
            first = first.members.get(0);
        }
        return last.id + " -> " + first.id
                + (from.members.isEmpty() ? "" : " [ltail=cluster_" + from.id + "]")
                + (to.members.isEmpty() ? "" : " [lhead=cluster_" + to.id + "]");
    }
}
