package dev.sluice.cli;

import dev.sluice.standalone.outside.Outside;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that standalone and the local cluster share. */
final class ServingOptions {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "The public port (default: ${DEFAULT-VALUE}). 0 takes any free one.")
    int port = 8081;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting for the services, ahead of sluice.properties in the data folder. May be repeated.")
    private Map<String, String> settings = new LinkedHashMap<>();

    private final Map<String, String> flagged = new LinkedHashMap<>();

    @Option(names = "--rotate-key", description = "Encrypt the stored secrets under a new key, and forget the old one.")
    boolean rotateKey;

    @Option(
            names = "--job-user",
            paramLabel = "NAME",
            description = "The OS user for runs that a non-admin uploaded, started or changed. Needs root or sudo.")
    void setJobUser(String name) {
        flagged.put("sluice.jobs.user", name);
    }

    /** Those of {@code --set}, and over them those that other options stand for. */
    Map<String, String> settings() {
        Outside.refusePasswords(settings);
        var all = new LinkedHashMap<>(settings);
        all.putAll(flagged);
        return all;
    }

    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65_535) {
                throw new TypeConversionException("'%s' is not a port. Give a number up to 65535.".formatted(text));
            }
            return Integer.valueOf(text);
        }
    }
}
