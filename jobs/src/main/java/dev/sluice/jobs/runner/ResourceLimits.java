package dev.sluice.jobs.runner;

import dev.sluice.flow.properties.JobProperties;
import dev.sluice.jobs.type.JobException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The limits that a job asks for. The kernel holds each of its processes to them. */
final class ResourceLimits {

    /** SIGXCPU, as a shell reports it. */
    static final int OUT_OF_CPU_TIME = 128 + 24;

    static final String CPU_TIME = "job.limit.cpu.seconds";

    private static final String MEMORY = "job.limit.memory";
    private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,6}) *([kmgt])(?:i?b)?");
    private static final Pattern SECONDS = Pattern.compile("[1-9]\\d{0,8}");

    /** From the signal that can be handled to the one that cannot. */
    private static final int CPU_GRACE_SECONDS = 5;

    private ResourceLimits() {}

    /** The shell commands that set them, each after {@code &&}. */
    static String commands(JobProperties properties) {
        return memory(properties.get(MEMORY, "").strip())
                + cpuTime(properties.get(CPU_TIME, "").strip());
    }

    /** Limits what is writable, and not the address space, of which a JVM reserves far more than it uses. */
    private static String memory(String value) {
        if (value.isEmpty()) {
            return "";
        }
        Matcher size = SIZE.matcher(value.toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new JobException(
                    "'%s' is '%s', which is not a size".formatted(MEMORY, value), "write one like 512M or 4G");
        }
        return " && ulimit -d " + (Long.parseLong(size.group(1)) << (10 * "kmgt".indexOf(size.group(2))));
    }

    private static String cpuTime(String value) {
        if (value.isEmpty()) {
            return "";
        }
        if (!SECONDS.matcher(value).matches()) {
            throw new JobException(
                    "'%s' is '%s', which is not a number of seconds".formatted(CPU_TIME, value),
                    "write a whole number above 0");
        }
        return " && ulimit -t %s && ulimit -S -t %s".formatted(Long.parseLong(value) + CPU_GRACE_SECONDS, value);
    }
}
