package dev.sluice.jobs.runner;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What jobs get from the machine that this JVM runs on. */
public final class Machine {
    private static final String BOOT = readBoot();

    /** Sluice's and Spring's settings, and those that would change how a wrapper works. */
    private static final List<String> WITHHELD = List.of(
            "SLUICE_",
            "SPRING_",
            "LOGGING_STRUCTURED_",
            "MANAGEMENT_ENDPOINT",
            "MANAGEMENT_SERVER_",
            "SERVER_PORT",
            "SERVER_ADDRESS",
            "SERVER_SSL_",
            "SHELLOPTS",
            "BASHOPTS",
            "TMOUT");

    /** Settings can also come as flags in {@code JAVA_TOOL_OPTIONS} and its like. */
    private static final Pattern SETTING_FLAG = Pattern.compile("-D(sluice|spring|server\\.ssl)\\.");

    static final Map<String, String> INHERITED_ENVIRONMENT = System.getenv().entrySet().stream()
            .filter(variable -> !isWithheld(variable.getKey()))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private Machine() {}

    /** Changes when the machine restarts. */
    public static String boot() {
        return BOOT;
    }

    /** Starts from this JVM's variables as bytes, so that those that are not text in its locale stay as they are. */
    static ProcessBuilder process(String... command) {
        var builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(Machine::isWithheld);
        return builder;
    }

    private static boolean isWithheld(String variable) {
        String name = variable.toUpperCase(Locale.ROOT).replace('.', '_');
        return WITHHELD.stream().anyMatch(name::startsWith)
                || (name.endsWith("_OPTIONS")
                        && SETTING_FLAG
                                .matcher(System.getenv().getOrDefault(variable, ""))
                                .find());
    }

    private static String readBoot() {
        Path linux = Path.of("/proc/sys/kernel/random/boot_id");
        try {
            return Files.exists(linux)
                    ? Files.readString(linux).strip()
                    : ProcessHandle.of(1)
                            .flatMap(init -> init.info().startInstant())
                            .map(Object::toString)
                            .orElse("unknown");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
