package dev.sluice.systemtests.imports;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.Sluice;
import dev.sluice.contracts.project.Grant;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Server;
import dev.sluice.systemtests.fixture.SharedServer;
import dev.sluice.systemtests.fixture.WithLedger;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.springframework.http.HttpMethod;

/** A move to the shared server, from one in another zone. Projects' names begin with {@code moved}. */
abstract class WithTwoServers extends WithLedger {
    static final String ZONE = "Asia/Kathmandu";
    static final Map<String, String> YEARS_AWAY = Map.of("cron", "0 20 6 ? * MON-FRI 2090");
    static final String MAIN = """
            nodes:
              - {name: pull, type: command, config: {command: "true"}}
              - name: sub
                type: flow
                dependsOn: [pull]
                nodes:
                  - {name: sum, type: command, config: {command: "true"}}
            """;

    record Outcome(int exitCode, String output) {
        String succeeds() {
            assertThat(exitCode).as(output).isZero();
            return output;
        }

        String fails() {
            assertThat(exitCode).as(output).isEqualTo(1);
            return output;
        }
    }

    private static final Side OLD = Side.of(Server.untilExit("sluice.scheduler.zone=" + ZONE));

    final Side azkaban = OLD;
    final Side sluice = new Side(SharedServer.SERVER.url(), SharedServer.API);

    @AfterEach
    final void deleteWhatWasMoved() {
        for (Side side : List.of(azkaban, sluice)) {
            side.projects("moved").parallelStream().forEach(name -> side.delete("/projects/{project}", name));
        }
    }

    Project plain(String name, Map<String, String> timing) {
        Project project = azkaban.api().create(Project.named("moved-" + name).file("main.flow", MAIN));
        azkaban.schedule(project, timing);
        return project;
    }

    /** With one of everything, but for a run. */
    Project furnished(String name) {
        Project project = plain(name, YEARS_AWAY);
        azkaban.grant(project, Grant.Kind.GROUP, "data", READ, EXECUTE);
        azkaban.send(HttpMethod.PUT, "", "/projects/{project}/proxy-users?name=etl", project.name());
        azkaban.override(project, "sub:sum", "echo overridden");
        return project;
    }

    Outcome importing(String projects, String... options) {
        return run(
                sluice.url(),
                sluice,
                arguments(azkaban, List.of("azkaban", "--timezone", ZONE, "--project", projects), options));
    }

    Outcome cuttingOver(String projects, String... options) {
        return run(
                sluice.url(), sluice, arguments(azkaban, List.of("cut-over", "--timezone", ZONE, projects), options));
    }

    static List<String> arguments(Side from, List<String> step, String... options) {
        var arguments = new ArrayList<>(List.of("import"));
        arguments.addAll(step);
        arguments.addAll(List.of("--url", from.url(), "--user", "admin"));
        arguments.addAll(List.of(options));
        return arguments;
    }

    static Map<String, String> environment(String url, Side to) {
        return Map.of("SLUICE_URL", url, "SLUICE_TOKEN", to.api().token(), "AZKABAN_PASSWORD", Server.PASSWORD);
    }

    static Outcome run(String url, Side to, List<String> arguments) {
        return run(environment(url, to), arguments);
    }

    static Outcome run(Map<String, String> environment, List<String> arguments) {
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);
        int exitCode = Sluice.execute(
                environment, InputStream.nullInputStream(), writer, writer, arguments.toArray(String[]::new));
        return new Outcome(exitCode, output.toString());
    }
}
