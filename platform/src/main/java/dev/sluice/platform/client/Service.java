package dev.sluice.platform.client;

import java.time.Duration;
import java.util.Locale;

/** A service that others call. */
public enum Service {
    GATEWAY("api-gateway", "gateway", Duration.ofSeconds(10)),
    /** It checks a whole archive before it answers an upload. */
    PROJECT("project-service", "project service", Duration.ofMinutes(10)),
    SCHEDULER("scheduler-service", "scheduler", Duration.ofSeconds(20)),
    LOG("log-service", "log service", Duration.ofSeconds(20));

    private final String signsAs;
    private final String title;
    private final Duration longestSilence;

    Service(String signsAs, String title, Duration longestSilence) {
        this.signsAs = signsAs;
        this.title = title;
        this.longestSilence = longestSilence;
    }

    /** The setting that lists its base URLs. */
    public String setting() {
        return "sluice.services." + name().toLowerCase(Locale.ROOT);
    }

    /** The subject of its tokens. */
    public String signsAs() {
        return signsAs;
    }

    String title() {
        return title;
    }

    Duration longestSilence() {
        return longestSilence;
    }
}
