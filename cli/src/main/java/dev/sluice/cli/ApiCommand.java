package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.flow.project.FileNames;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "api",
        description = "Call any route of the REST API with your login, and print the reply.",
        footer = {
            "sluice api /overview",
            "sluice api /projects/sales/events --data '{\"name\": \"landed\"}'",
            "sluice api -X PUT /calendars/bank --data @bank.json"
        })
final class ApiCommand extends RemoteCommand implements Callable<Integer> {

    enum Method {
        GET,
        POST,
        PUT,
        PATCH,
        DELETE
    }

    @Parameters(paramLabel = "PATH", description = "What follows /api/v1, with any query.")
    private String path;

    @Option(
            names = {"-X", "--method"},
            paramLabel = "METHOD",
            description = "Default: GET, or POST with --data.")
    private @Nullable Method method;

    @Option(
            names = {"-d", "--data"},
            paramLabel = "BODY",
            description = "The body, or @FILE, or @- for standard input.")
    private @Nullable String data;

    @Option(names = "--type", paramLabel = "TYPE", description = "The body's (default: ${DEFAULT-VALUE}).")
    private String type = "application/json";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the reply in a new file. Needed unless it is text.")
    private @Nullable Path output;

    @Override
    public Integer call() throws IOException {
        if (method == Method.GET && data != null) {
            throw new Misuse("A GET has no body. Put its values in the query.");
        }
        var request = new Request(
                Objects.requireNonNullElse(method, data == null ? Method.GET : Method.POST)
                        .name(),
                route());
        if (data != null) {
            request.body(type, body(data));
        }
        if (output != null) {
            server().download(request, output);
        } else {
            print(request);
        }
        return ExitCode.OK;
    }

    private Route route() {
        if (path.matches("(?is)https?://.*")) {
            throw new Misuse("Give only what follows /api/v1. The server is the current one, or that of --server.");
        }
        try {
            return new Route(new URI(path.replace(" ", "%20").replaceFirst("^/*(api/v1/)?", "/")).toASCIIString());
        } catch (URISyntaxException e) {
            throw new Misuse("'%s' is not a path (%s). Percent-encode such signs.".formatted(path, e.getReason()));
        }
    }

    private byte[] body(String given) throws IOException {
        if (given.equals("@-")) {
            return terminal().in().readAllBytes();
        }
        return given.startsWith("@") ? Files.readAllBytes(FileNames.toPath(given.substring(1))) : given.getBytes(UTF_8);
    }

    /** As it arrives, since a stream of events does not end. */
    private void print(Request request) {
        char[] buffer = new char[1 << 16];
        boolean midLine = false;
        try (Reader reply = new InputStreamReader(server().open(request), UTF_8)) {
            for (int length = reply.read(buffer); length > 0; length = reply.read(buffer)) {
                terminal().show(new String(buffer, 0, length));
                midLine = buffer[length - 1] != '\n';
            }
        } catch (IOException e) {
            throw server().unreachable(e);
        }
        if (midLine && terminal().isInteractive()) {
            terminal().write("\n");
        }
    }
}
