package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.Layer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellJobTest extends RunnerScenario {
    private static final String AWKWARD = "it's \"a\" *  $(touch ran) `touch ran`; touch ran \\ ${HOME} é\nEOF\n-n";

    private Attempt shell(String script, String... data) {
        return run(withData(job("shell", "script", script), data));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "printf '<%s>' ${v}",
                "printf '<%s>' \"${v}\"",
                "printf %s '<'${v}'>'",
                "printf %s \"<$(printf %s ${v})>\"",
                "printf %s \"<`printf %s ${v}`>\"",
                "printf '<%s>' ${UNSET:-${v}}",
                "printf '<%s>' \"${UNSET:-${v}}\"",
                "printf %s \"$(cat <<EOF\n<${v}>\nEOF\n)\"",
                ": <<'A' <<-B # it's\n'\nA\n\t'${v}\n\tB\nprintf '<%s>' ${v}",
                "printf %s \"$(case a in a) printf '<%s>' ${v};; esac)\"",
                "f() { printf '<%s>' ${v}; }; export -f f; bash -c f",
                "a=(${v}); printf '<%s>' \"${a[@]}\"",
                "printf '<%s>' ${load:rows|default=${v}}",
            })
    void aValueArrivesAsOneWordWhereverItStands(String script) throws IOException {
        Attempt attempt = shell(script, "v", AWKWARD, "load:", "");

        assertThat(logOf(attempt)).isEqualTo("<" + AWKWARD + ">");
        assertThat(work.resolve("ran")).doesNotExist();
    }

    @Test
    void whatSluiceDoesNotKnowBelongsToBash() throws IOException {
        Attempt attempt = shell("""
                x=abcdef  # ${no.such.key}
                echo ${x} ${x:1:2} ${x:4} ${#x} ${y:-none} $(echo 1+2) $((1+2)) '${x}' "\\${v}"
                printf '<%s>' ${empty} ${day|+1d|yyyyMMdd}
                """, "v", "1", "empty", "", "day", "2031-05-06");

        assertThat(logOf(attempt)).isEqualTo("abcdef bc ef 6 none 1+2 3 ${x} ${v}\n<><20310507>");
    }

    @Test
    void aVariableThatTheScriptSetsOnlyStartsWithSluicesValue() throws IOException {
        Attempt attempt = shell("echo ${item}; for item in a b; do echo ${item}; done", "item", "first");

        assertThat(logOf(attempt)).isEqualTo("first\na\nb\n");
    }

    @Test
    void aValueTooLargeForTheEnvironmentArrives() throws IOException {
        assertThat(logOf(shell("printf %s ${v} | wc -c | tr -d ' '", "v", "x".repeat(900_000))))
                .isEqualTo("900000\n");
    }

    @Test
    void aWholeNumberWorksInArithmetic() throws IOException {
        Attempt attempt = shell("""
                s=abcdefghij; declare -A m=([eu]=1)
                [[ ${n} -gt 7 && ${word} == e* ]] && echo $((${n} * (2 + 1))) ${s:${n}} ${m[${word}]} $((10#${month}))
                """, "n", "8", "word", "eu", "month", "09");

        assertThat(logOf(attempt)).isEqualTo("24 ij 1 9\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo $((${v} + 1))",
                "(( x = \"${v}\" ))",
                "echo $[${v}]",
                "for ((i = 0; i < ${v}; i++)); do :; done",
                "[[ \"${v}\" -eq 1 ]]",
                "[[ 1 -lt ${v} ]]",
                "s=abc; echo ${s:${v}}",
            })
    void otherTextIsRefusedInArithmetic(String script) {
        assertThat(resultOf(shell(script, "v", "PATH=1")).reason()).contains("${v}, which is not a whole number");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x=${v}; echo $((x + 1))",
                "x=${v}; [[ $x -eq 1 ]]",
                "let x=${v}",
                "declare -i x; x=${v}",
                "a=(1); echo ${a[${v}]}",
                "a[${v}]=1",
                "printf -v ${v} x",
                "[ -v ${v} ]",
                "read -r ${v} <<< x",
                "x=${v}; echo ${!x}",
            })
    void aCommandInASubscriptNeverReachesArithmetic(String script) {
        AttemptResult result = resultOf(shell(script, "v", "a[$(touch ran)]"));

        assertThat(result.reason()).contains("${v} has a command after a '['");
        assertThat(work.resolve("ran")).doesNotExist();
    }

    @Test
    void aReferenceThatCannotArriveFailsBeforeAnythingRuns() {
        assertThat(resultOf(shell("touch ran; echo 'where v=${v}'", "v", "1")).reason())
                .contains("${v} is in single quotes");
        assertThat(resultOf(shell("touch ran; echo ${run.dat}")).reason()).contains("${run.dat}, which is not defined");
        assertThat(work.resolve("ran")).doesNotExist();
    }

    @Test
    void parametersAndOutputsAreNeitherTheScriptNorItsEnvironment() throws IOException {
        var own = Layer.of("job", Map.of("script", "echo own $A", "env.A", "$(1+1)"));
        var hostile = Map.of("script", "touch ran", "env.BASH_ENV", "$(touch ran)");
        var layers = List.of(Layer.ofData("outputs of a", hostile), own, Layer.of(Layer.PARAMETERS, hostile));

        assertThat(logOf(run(new JobSpec("load", "shell", "daily", "", layers))))
                .isEqualTo("own 2\n");
        assertThat(work.resolve("ran")).doesNotExist();
    }

    @Test
    void theScriptStopsAtAFailureInAPipeAndBashNamesTheAuthorsLine() throws IOException {
        Attempt attempt = shell("echo ${v}\r\nno-such-program | cat\r\necho after\r\n", "v", "a\nb");

        assertThat(logOf(attempt)).contains("line 2: no-such-program").doesNotContain("after");
        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.FAILED);
    }

    @Test
    void exitCode99SkipsAShellJobAloneAlsoAcrossARestart() throws IOException {
        awaitLog(start(job("shell", "script", "echo up; " + HOLD + "; exit 99")), "up");
        Attempt adopted = restart().get(0);
        release();

        assertThat(resultOf(adopted).outcome()).isEqualTo(Outcome.SKIPPED);
        assertThat(resultOf(run(script("exit 99"))).outcome()).isEqualTo(Outcome.FAILED);
    }
}
