package dev.sluice.standalone.server;

import dev.sluice.embedded.StartupException;
import dev.sluice.platform.client.Service;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.JoinFile;
import dev.sluice.standalone.installation.LogFile;
import dev.sluice.standalone.installation.PropertiesFile;
import dev.sluice.standalone.installation.Role;
import dev.sluice.standalone.outside.KafkaCheck;
import dev.sluice.standalone.outside.KafkaLogin;
import dev.sluice.standalone.outside.ServerCheck;
import dev.sluice.standalone.outside.UnreachableException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One more executor for a server that has an outside Kafka. */
public final class JoiningExecutor {
    private JoiningExecutor() {}

    /** Works until the JVM is told to stop. */
    public static void serve(ExecutorOptions options, PrintWriter out) throws IOException {
        Map<String, String> settings = read(options.joinFile());
        var folder = DataFolder.at(options.data());
        FileChannel lock = folder.lock();
        try (lock) {
            settings.putAll(folder.settingsWith(options.settings()));
            Path log = folder.log("executor");
            LogFile.use(log, settings);
            Path home = folder.dataOf(Role.EXECUTOR.first());
            settings.put("sluice.executor.data", home.toString());
            for (String own : List.of("config", "plugins")) {
                settings.putIfAbsent(
                        "sluice.executor." + own, folder.root().resolve(own).toString());
            }
            String server = settings.getOrDefault(Service.PROJECT.setting(), "");
            boolean joinedBefore = Files.exists(home.resolve("key"));
            check(() -> ServerCheck.at(server, settings, options.plainHttp()), joinedBefore, out);
            check(() -> KafkaCheck.asExecutor(KafkaLogin.inSpringProperties(settings)), joinedBefore, out);

            var executor = Services.start(Role.EXECUTOR, settings, log, () -> {});
            Runtime.getRuntime().addShutdownHook(new Thread(executor::close, "stop"));
            out.printf("""
                    This executor works for %s

                      Data  %s
                      Log   %s

                    Ctrl-C stops it. Running jobs go on, and the next start picks them up.
                    """, server, folder.root(), log);
            new CompletableFuture<Void>().join();
        }
    }

    private static Map<String, String> read(Path joinFile) throws IOException {
        Map<String, String> settings = new PropertiesFile(joinFile).read();
        if (KafkaLogin.inSpringProperties(settings).toString().isEmpty()) {
            throw new StartupException(
                    "%s is no join file. Copy %s from the data folder of a server that has an outside Kafka."
                            .formatted(joinFile, JoinFile.NAME));
        }
        if (Files.getPosixFilePermissions(joinFile).contains(PosixFilePermission.OTHERS_READ)) {
            throw new StartupException(
                    "Every user of this machine can read the Kafka login in %1$s. Run: chmod 600 %1$s"
                            .formatted(joinFile));
        }
        return settings;
    }

    /** At a first start, silence most likely means a wrong address. Later, machines may come up in any order. */
    private static void check(Runnable check, boolean joinedBefore, PrintWriter out) {
        try {
            check.run();
        } catch (UnreachableException e) {
            if (!joinedBefore) {
                throw e;
            }
            out.println(e.getMessage() + " The executor starts, and waits for it.");
        }
    }
}
