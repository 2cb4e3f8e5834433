package dev.sluice.flow.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptChecksTest extends LoaderScenario {

    @BeforeEach
    void knowTheTypes() {
        types = Set.of("noop", "shell", "python", "sql", "http");
    }

    private static String[] project(String type, String key, String text) {
        return new String[] {"p.project", MARKER, "daily.flow", """
            params:
              region: {default: eu}
            nodes:
              - {name: list, type: noop}
              - name: load
                type: %s
                dependsOn: [list]
                config:
                  table: orders
                  connection: ${table}
                  %s: |
            """.formatted(type, key) + text.indent(8)};
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo '${run.date}'",
                "echo 'on ${run.date|yyyyMMdd}'",
                "psql -c 'select 1 where region=${region}'",
                "echo $'it\\'s ${table}'",
                "echo \"$(echo '${list:parts}')\"",
                "cat <<'EOF'\n${secret.key}\nEOF",
                "cat <<\\EOF\n${table}\nEOF",
            })
    void aReferenceWhereBashExpandsNothingIsRefused(String script) {
        assertThat(errors(project("shell", "script", script)))
                .singleElement()
                .asString()
                .contains("daily.flow:11", "where bash expands nothing", "Fix: put it in double quotes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo \"it's ${run.date}\" ${HOME} ${n:-1} $(date +%F)",
                "hive -e 'select ${hiveconf:day}' && mvn -Dv='${project.version}'",
                "# isn't '${run.date}'\necho ${region}",
                "cat <<EOF\n'${run.date}'\nEOF\necho $((1 << 2)) <<< \"'${table}'\"",
                "region=${region}; echo ${region^^} $region",
            })
    void whatBelongsToBashPassesWithoutAWord(String script) {
        assertThat(warnings(project("shell", "script", script))).isEmpty();
    }

    @Test
    void aPropertyThatIsWrittenAsAVariableOfBashIsWarnedOf() {
        assertThat(warnings(project("shell", "script", "echo $table ${region:-us} ${run.dat}")))
                .satisfiesExactly(
                        it -> assertThat(it).contains("$region is a variable of bash here", "write exactly ${region}"),
                        it -> assertThat(it).contains("$table is a variable of bash here"),
                        it -> assertThat(it).contains("did you mean 'run.date'?"));
    }

    @Test
    void aReferenceInAPythonStringOrADollarBlockIsRefused() {
        assertThat(errors(project("python", "code", "print(${table}, f'''in ${region}''')")))
                .singleElement()
                .asString()
                .contains("${region} is inside a Python string");
        assertThat(errors(project("sql", "sql", "select ${table}; do $x$ begin perform ${region}; end $x$")))
                .singleElement()
                .asString()
                .contains("${region} is inside a $$ block");
    }

    @Test
    void aMissingKeyAndAWrongChoiceAreWarnedOf() {
        assertThat(warnings(project("shell", "command", "ls")))
                .singleElement()
                .asString()
                .contains("the shell job 'load' has no 'script'", "rename 'command' to 'script'");
        assertThat(warnings(project("http", "method", "FETCH")))
                .singleElement()
                .asString()
                .contains("method cannot be 'FETCH'", "use one of GET");
    }
}
