package dev.sluice.jobs.runner;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.AbstractCommandSupport;

/** Runs a command as OpenSSH does without a terminal: when the client goes, its input ends and it gets no signal. */
final class SshCommand extends AbstractCommandSupport {
    private final Process process;

    SshCommand(String command, Path home) throws IOException {
        super(command, null);
        process =
                new ProcessBuilder("sh", "-c", command).directory(home.toFile()).start();
    }

    @Override
    public void run() {
        new Thread(() -> copy(getInputStream(), process.getOutputStream())).start();
        new Thread(() -> copy(process.getErrorStream(), getErrorStream())).start();
        copy(process.getInputStream(), getOutputStream());
        onExit(process.onExit().join().exitValue());
    }

    @Override
    public void destroy(ChannelSession channel) throws Exception {
        process.getOutputStream().close();
        super.destroy(channel);
    }

    private static void copy(InputStream from, OutputStream to) {
        try (to) {
            var buffer = new byte[8192];
            for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                to.write(buffer, 0, count);
                to.flush();
            }
        } catch (IOException gone) {
            // The other side has left, and closing passes that on.
        }
    }
}
