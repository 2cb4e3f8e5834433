package dev.sluice.platform.launch;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** On a shared class path each service sees the libraries of all. This hides those that it has no use for. */
final class UnwantedAutoConfigurations implements AutoConfigurationImportFilter, EnvironmentAware {
    static final String PREFIXES = "sluice.unwanted-auto-configurations";

    /** The platform does these jobs itself, or they would cost time on every message or log line. */
    private static final List<String> ALWAYS = List.of(
            "org.springframework.boot.kafka.",
            "org.springframework.boot.micrometer.metrics.autoconfigure.logging.",
            "org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration",
            "org.springframework.boot.security.oauth2.",
            "org.springframework.boot.validation.",
            "org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration",
            "org.springframework.boot.webmvc.autoconfigure.error.",
            // The gateway builds its routes in code, and the stock filters would read whole bodies.
            "org.springframework.cloud.");

    private static final List<String> DATABASE =
            List.of("org.springframework.boot.flyway.", "org.springframework.boot.jdbc.");

    private static final List<String> JPA = List.of(
            "org.springframework.boot.data.", "org.springframework.boot.hibernate.", "org.springframework.boot.jpa.");

    private List<String> prefixes = List.of();

    static String of(SluiceService service) {
        var unwanted = new ArrayList<>(ALWAYS);
        if (!service.database()) {
            unwanted.addAll(DATABASE);
        }
        if (!service.database() || !service.jpa()) {
            unwanted.addAll(JPA);
        }
        return String.join(",", unwanted);
    }

    @Override
    public void setEnvironment(Environment environment) {
        prefixes = List.of(environment.getProperty(PREFIXES, String[].class, new String[0]));
    }

    @Override
    public boolean[] match(@Nullable String[] candidates, AutoConfigurationMetadata metadata) {
        var wanted = new boolean[candidates.length];
        for (int i = 0; i < candidates.length; i++) {
            String candidate = candidates[i];
            wanted[i] = candidate == null || prefixes.stream().noneMatch(candidate::startsWith);
        }
        return wanted;
    }
}
