package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class PythonCodeTest extends RunnerScenario {

    @Test
    void aReferenceIsAStringAndTheProjectsModulesCanBeImported() throws IOException {
        String value = "\"\"\" ' \\n \n $(1+1) ${x} é 😀 \u0001";
        Files.writeString(work.resolve("helpers.py"), "def twice(n): return 2 * n\n");

        Attempt attempt = run(withData(job("python", "code", """
                from __future__ import annotations
                import json, os, helpers  # it's ${not.known}
                with open(os.environ["JOB_OUTPUT_PROP_FILE"], "w") as out:
                    json.dump({"v": ${v}, "n": helpers.twice(int(${n})), "text": "${other}"}, out)
                """), "v", value, "n", "21"));

        assertThat(resultOf(attempt).outputs())
                .as(logOf(attempt))
                .containsEntry("v", value)
                .containsEntry("n", "42")
                .containsEntry("text", "${other}");
    }

    @Test
    void aReferenceInsideAStringIsRefused() {
        assertThat(resultOf(run(job("python", "code", "print('run ${run.id}')")))
                        .reason())
                .contains("${run.id} is inside a Python string");
    }

    @Test
    void theChosenInterpreterRunsTheCode() throws IOException {
        assertThat(logOf(run(job("python", "python", "sh", "code", "echo chosen"))))
                .isEqualTo("chosen\n");
    }

    @Test
    void besideAScriptCodeIsOneMoreArgumentAndAsDataItNeverRuns() throws IOException {
        Files.writeString(work.resolve("show"), "echo \"$@\"");

        assertThat(logOf(run(job("python", "python", "sh", "script", "show", "code", "CN"))))
                .contains("--code CN");
        assertThat(resultOf(run(withData(job("python"), "code", "print(1)"))).reason())
                .contains("'script' is not set");
    }
}
