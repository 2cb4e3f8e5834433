package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SluiceTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void helpGoesToStandardOutput() {
        assertThat(sluice("--help")).isZero();
        assertThat(out.toString()).contains("Usage: sluice");
    }

    @Test
    void anUnknownOptionIsMisuseAndPointsToTheHelp() {
        assertThat(sluice("--frobnicate")).isEqualTo(2);
        assertThat(err.toString())
                .contains("--frobnicate", "See 'sluice --help'.")
                .doesNotContain("Exception");
    }

    @Test
    void noCommandAtAllShowsTheUsage() {
        assertThat(sluice()).isEqualTo(2);
        assertThat(err.toString()).contains("Usage: sluice");
    }

    @Test
    void aSlipGetsASuggestion() {
        assertThat(sluice("strat")).isEqualTo(2);
        assertThat(sluice("runs", "shwo")).isEqualTo(2);
        assertThat(sluice("start", "sales", "--wiat")).isEqualTo(2);
        assertThat(err.toString()).contains("Did you mean 'start'?", "Did you mean 'show'?", "Did you mean '--wait'?");
    }

    @Test
    void misuseIsPutInPlainWords() {
        assertThat(sluice("kill", "sales")).isEqualTo(2);
        assertThat(sluice("secrets")).isEqualTo(2);
        assertThat(err.toString()).contains("RUN: 'sales' is not a whole number", "Name one of: delete, list, set.");
    }

    @Test
    void bashCompletesSubcommandsAndOptions(@TempDir Path folder) throws IOException {
        assertThat(sluice("completion", "bash")).isZero();
        Path script = Files.writeString(folder.resolve("script"), out + """
                COMP_WORDS=(sluice schedules pa) COMP_CWORD=2 COMP_LINE='sluice schedules pa'; _complete_sluice; echo "${COMPREPLY[@]}"
                COMP_WORDS=(sluice start --fo) COMP_CWORD=2 COMP_LINE='sluice start --fo'; _complete_sluice; echo "${COMPREPLY[@]}"
                """);

        assertThat(new ProcessBuilder("bash", script.toString()).start().getInputStream())
                .hasContent("pause\n--follow");
    }

    private int sluice(String... args) {
        return Sluice.commandLine(new PrintWriter(out, true), new PrintWriter(err, true))
                .execute(args);
    }
}
