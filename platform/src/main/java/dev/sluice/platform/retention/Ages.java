package dev.sluice.platform.retention;

import dev.sluice.platform.launch.SettingException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.env.Environment;

/** Reads the settings that say how long something is kept. */
public final class Ages {
    public static final String OF_RUNS = "sluice.limits.run-age";

    private static final String FIX = "Set a time such as 30d.";

    /** Longer than any history, and within what PostgreSQL can count back. */
    private static final Duration LONGEST = Duration.ofDays(365_000);

    private Ages() {}

    public static Duration ofRuns(Environment settings) {
        return parse(OF_RUNS, settings.getRequiredProperty(OF_RUNS));
    }

    /** @param text a bare number counts days */
    public static Duration parse(String setting, String text) {
        Duration age;
        try {
            age = DurationStyle.detectAndParse(text.strip(), ChronoUnit.DAYS);
        } catch (IllegalArgumentException e) {
            throw new SettingException("%s is '%s', which is no length of time.".formatted(setting, text), FIX);
        }
        if (age.isNegative() || age.isZero()) {
            throw new SettingException("%s is not above zero, which would delete everything.".formatted(setting), FIX);
        }
        return age.compareTo(LONGEST) > 0 ? LONGEST : age;
    }
}
