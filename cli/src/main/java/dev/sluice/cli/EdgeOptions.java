package dev.sluice.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** How the public port meets the outside: with its own certificate, or behind a proxy. */
final class EdgeOptions {

    private static final String PASSWORD = "SLUICE_TLS_PASSWORD";
    private static final String BUNDLE = "public";

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Serve HTTPS with this PEM certificate chain. It is read again when it changes.")
    private @Nullable Path certificate;

    @Option(
            names = "--tls-key",
            paramLabel = "FILE",
            description = "Its PEM private key. If that is encrypted, set " + PASSWORD + ".")
    private @Nullable Path key;

    @Option(
            names = "--tls-keystore",
            paramLabel = "FILE",
            description = "Serve HTTPS from this PKCS12 or JKS keystore, whose password is in " + PASSWORD + ".")
    private @Nullable Path keystore;

    @Option(
            names = "--trusted-proxy",
            paramLabel = "ADDRESS",
            split = ",",
            description = "A reverse proxy whose X-Forwarded headers count, such as 127.0.0.1 or 10.0.0.0/8.")
    private List<String> proxies = new ArrayList<>();

    Map<String, String> settings(CommandLine command) {
        if ((certificate == null) != (key == null) || (certificate != null && keystore != null)) {
            throw new ParameterException(
                    command, "For HTTPS give both --tls-cert and --tls-key, or only --tls-keystore.");
        }
        var settings = new LinkedHashMap<String, String>();
        if (certificate != null && key != null) {
            Map<String, String> pair = Map.of(
                    "certificate", readable(certificate, command),
                    "private-key", readable(key, command),
                    "verify-keys", "true");
            addBundle("pem", pair, "private-key-password", settings);
        } else if (keystore != null) {
            addBundle("jks", Map.of("location", readable(keystore, command)), "password", settings);
        }
        if (!proxies.isEmpty()) {
            settings.put("sluice.trusted-proxies", String.join(",", proxies));
        }
        return settings;
    }

    private static void addBundle(
            String format, Map<String, String> store, String passwordKey, Map<String, String> settings) {
        String bundle = "spring.ssl.bundle.%s.%s.".formatted(format, BUNDLE);
        settings.put("server.ssl.bundle", BUNDLE);
        settings.put(bundle + "reload-on-update", "true");
        store.forEach((name, value) -> settings.put(bundle + "keystore." + name, value));
        if (System.getenv(PASSWORD) != null) {
            settings.put(bundle + "keystore." + passwordKey, "${" + PASSWORD + "}");
        }
    }

    static String readable(Path file, CommandLine command) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new ParameterException(command, "%s is not a file that you may read.".formatted(file));
        }
        return file.toAbsolutePath().toString();
    }
}
