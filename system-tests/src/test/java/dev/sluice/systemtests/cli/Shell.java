package dev.sluice.systemtests.cli;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.SharedServer.SERVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.Sluice;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs commands in this JVM, for a user with a home folder of their own. */
record Shell(Path home, Map<String, String> environment, String input) {

    /** A command that has been started. */
    record Result(CompletableFuture<Integer> exit, StringWriter stdout, StringWriter stderr) {
        Result exits(int code) {
            assertThat(exit.orTimeout(2, TimeUnit.MINUTES).join())
                    .as(() -> stdout + "\n" + stderr)
                    .isEqualTo(code);
            return this;
        }

        String out() {
            return stdout.toString();
        }

        String err() {
            return stderr.toString();
        }
    }

    static Shell in(Path home) {
        return new Shell(home, Map.of("HOME", home.toString()), "");
    }

    static Shell ofAdmin(Path home) {
        return in(home).with("SLUICE_URL", SERVER.url()).with("SLUICE_TOKEN", API.token());
    }

    static String unique(String name) {
        return name + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    Shell with(String variable, String value) {
        var more = new HashMap<>(environment);
        more.put(variable, value);
        return new Shell(home, more, input);
    }

    Shell piping(String text) {
        return new Shell(home, environment, text);
    }

    Result start(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        var exit = CompletableFuture.supplyAsync(
                () -> Sluice.execute(environment, in, new PrintWriter(out, true), new PrintWriter(err, true), words),
                task -> new Thread(task).start());
        return new Result(exit, out, err);
    }

    /** The output of a command that has to succeed. */
    String run(Object... arguments) {
        return start(arguments).exits(0).out();
    }

    /** The error of a command that has to end with this code. */
    String fail(int code, Object... arguments) {
        return start(arguments).exits(code).err();
    }

    JsonNode json(Object... arguments) {
        return JsonMapper.shared()
                .readTree(run(
                        Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray()));
    }
}
