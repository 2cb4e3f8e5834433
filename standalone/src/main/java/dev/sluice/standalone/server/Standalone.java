package dev.sluice.standalone.server;

import dev.sluice.standalone.installation.AdminPassword;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.JoinFile;
import dev.sluice.standalone.installation.LogFile;
import dev.sluice.standalone.installation.ProgramFolder;
import dev.sluice.standalone.installation.PublicAddress;
import dev.sluice.standalone.installation.Role;
import dev.sluice.standalone.installation.Wiring;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** The server as its user sees it, from the first line on the terminal to the last. */
public final class Standalone {
    private Standalone() {}

    /** Serves until the JVM is told to stop. */
    public static void serve(ServerOptions options, PrintWriter out) throws IOException {
        var folder = DataFolder.at(options.data());
        FileChannel lock = folder.lock();
        try (lock) {
            var address = PublicAddress.available(options.host(), options.port());
            Map<String, String> settings = folder.settingsWith(options.settings());
            // Here a job of the server's own OS user could read every key.
            settings.putIfAbsent("sluice.jobs.trust-all-users", "false");
            var wiring = new Wiring(
                    folder,
                    address,
                    Arrays.stream(Role.values()).map(Role::first).toList(),
                    settings);
            Path log = folder.log("server");
            LogFile.use(log, settings);
            wiring.whereabouts().settle();
            Optional<String> joining = JoinFile.update(folder, wiring);
            if (options.rotateKey()) {
                wiring.encryptionKeys().addNew();
            }

            out.println("Starting Sluice...");
            // Whatever cuts a start short is no worse than kill -9, which every part is built to survive.
            var parts = new Parts(wiring, log);
            wiring.encryptionKeys().forgetOld();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(parts, out), "stop"));

            greet(wiring.publicUrl(), folder, log, wiring.adminPassword(), out);
            if (options.demo()) {
                new Demo(wiring.localUrl(), parts.adminToken(), out).run(ProgramFolder.resolve("examples"));
            } else {
                out.println("Next: point an Azkaban client at that URL, or start with --demo to see an example run.");
            }
            joining.ifPresent(out::println);
            out.println("Ctrl-C stops Sluice. Running jobs go on, and the next start picks them up.");
            SpareMemory.releaseWhenQuiet();
            parts.keepPostgresRunning();
        }
    }

    private static void greet(String url, DataFolder folder, Path log, AdminPassword password, PrintWriter out) {
        password.announce(login -> out.printf("""

                Sluice is ready at %1$s

                  Log in  %2$s
                  API     %1$s/api/v1/openapi.json
                  Data    %3$s
                  Log     %4$s

                """, url, login, folder.root(), log));
    }

    private static void stop(Parts parts, PrintWriter out) {
        out.println("Stopping...");
        out.println(
                parts.stop() ? "Stopped." : "Stopped, without waiting any longer for the services. Nothing is lost.");
    }
}
