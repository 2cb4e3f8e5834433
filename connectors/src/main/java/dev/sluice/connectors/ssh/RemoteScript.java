package dev.sluice.connectors.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSchException;
import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Child;
import dev.sluice.connectors.call.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * An {@code ssh} job. The remote command line is always the same. All else goes through its input, to
 * {@code remote.bash}, which stops the script when that input ends.
 *
 * @param assignments bash that sets the script's variables
 */
public record RemoteScript(SshServer server, String script, String assignments) implements Call {

    /** Any login shell reads this alike. */
    private static final String COMMAND = "bash -c 'IFS= read -r -d \"\" program && eval \"$program\"'";

    private static final int SECONDS_TO_STOP = 9;

    @Override
    public List<String> libraries() {
        return server.libraries();
    }

    @Override
    public String make() throws JSchException, IOException {
        var channel = (ChannelExec) server.connect().openChannel("exec");
        channel.setCommand(COMMAND);
        channel.setErrStream(System.out, true);
        InputStream output = channel.getInputStream();
        OutputStream input = channel.getOutputStream();
        channel.connect(SshServer.TIMEOUT_MILLIS);
        Thread caller = Thread.currentThread();
        Child.onKill(() -> stop(input, caller));

        String mark = UUID.randomUUID().toString();
        try {
            input.write((String.join("\0", program(), mark, assignments, script) + "\0").getBytes(UTF_8));
            input.flush();
        } catch (IOException e) {
            throw cutOff();
        }
        copyUpTo(("\0" + mark).getBytes(UTF_8), output);
        int exitCode = Integer.parseInt(field(output));
        if (exitCode != 0) {
            System.out.println();
            throw new CallException(
                    "The script on %s exited with code %d.".formatted(server.host(), exitCode), exitCode);
        }
        return field(output);
    }

    private static String program() throws IOException {
        try (InputStream text = RemoteScript.class.getResourceAsStream("remote.bash")) {
            return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8);
        }
    }

    /** Not to the end, which a process that the script left in the background would put off. */
    private void copyUpTo(byte[] mark, InputStream output) throws IOException {
        var pending = new ByteArrayOutputStream();
        for (int matched = 0; matched < mark.length; ) {
            if (output.available() == 0 || pending.size() >= 8192) {
                pending.writeTo(System.out);
                pending.reset();
            }
            int next = output.read();
            if (next < 0) {
                throw cutOff();
            } else if (next != mark[matched]) {
                pending.write(mark, 0, matched);
                matched = 0;
            }
            if (next == mark[matched]) {
                matched++;
            } else {
                pending.write(next);
            }
        }
        pending.writeTo(System.out);
    }

    private String field(InputStream output) throws IOException {
        var bytes = new ByteArrayOutputStream();
        for (int next = output.read(); next != 0; next = output.read()) {
            if (next < 0) {
                throw cutOff();
            } else if (bytes.size() >= Json.MOST_OUTPUT_BYTES) {
                throw new CallException(
                        "The script's outputs are more than the limit of %d bytes.".formatted(Json.MOST_OUTPUT_BYTES));
            }
            bytes.write(next);
        }
        return bytes.toString(UTF_8);
    }

    private CallException cutOff() {
        System.out.println();
        return new CallException(
                "The connection to %s ended before the script did, or bash cannot be started there.".formatted(server));
    }

    private static void stop(OutputStream input, Thread caller) {
        try {
            input.close();
            TimeUnit.SECONDS.timedJoin(caller, SECONDS_TO_STOP);
        } catch (IOException | InterruptedException e) {
            // The connection ends with this JVM, and so does the remote input.
        }
    }
}
