package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphCommandTest {
    private static final String FLOW = """
            nodes:
              - {name: end, type: noop, dependsOn: [sub]}
              - name: sub
                type: flow
                dependsOn: ['<b>"&*']
                nodes: [{name: 加载, type: noop, dependsOn: [a_b]}, {name: a_b, type: noop}]
              - {name: '<b>"&*', type: noop}
            """;

    @TempDir
    private Path project;

    @Test
    void textPutsEachJobAfterThoseThatItNeeds() throws IOException {
        assertThat(graph("text")).isEqualTo("""
                <b>"&* (noop)
                sub (flow) <- <b>"&*
                  a_b (noop)
                  加载 (noop) <- a_b
                end (noop) <- sub
                """);
    }

    @Test
    void inMermaidNamesStayText() throws IOException {
        assertThat(graph("mermaid")).isEqualTo("""
                flowchart TD
                  n2["#60;b#62;#34;#38;#42;"]
                  subgraph n1["sub"]
                    n4["a_b"]
                    n3["加载"]
                    n4 --> n3
                  end
                  n2 --> n1
                  n0["end"]
                  n1 --> n0
                """);
    }

    @Test
    void inDotNamesStayTextAndEdgesEndAtAnEmbeddedFlowsFrame() throws IOException {
        assertThat(graph("dot"))
                .contains("n2 [label=\"<b>\\\"&amp;*\"]", "n2 -> n4 [lhead=cluster_n1]", "n3 -> n0 [ltail=cluster_n1]");
    }

    private String graph(String format) throws IOException {
        Files.writeString(project.resolve("main.flow"), FLOW);
        var out = new StringWriter();
        var both = new PrintWriter(out, true);
        Sluice.commandLine(both, both).execute("graph", project.toString(), "--format", format);
        return out.toString();
    }
}
