package dev.sluice.standalone.installation;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.Duration;
import ch.qos.logback.core.util.FileSize;
import dev.sluice.embedded.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.springframework.boot.logging.logback.StructuredLogEncoder;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Sends all that this JVM logs to a file of bounded size, so that the terminal shows only what is meant for people. */
public final class LogFile {
    private static final String PATTERN = "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level [%thread] %logger{40}: %msg%n";
    private static final String FORMAT = "logging.structured.format.file";
    private static final String SIZE = "50MB";

    private LogFile() {}

    public static void use(Path file) {
        use(file, Map.of());
    }

    /** @param settings of these, Spring Boot's {@code logging.structured.*} turn the lines into JSON */
    public static void use(Path file, Map<String, String> settings) {
        var logback = (LoggerContext) LoggerFactory.getILoggerFactory();
        logback.reset();
        logback.getLogger("kafka").setLevel(Level.WARN);
        logback.getLogger("state.change.logger").setLevel(Level.WARN);
        logback.getLogger("org.apache.kafka").setLevel(Level.ERROR);
        Logger root = logback.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(Level.INFO);
        root.addAppender(
                appender(logback, file, settings.containsKey(FORMAT) ? json(logback, settings) : text(logback)));
    }

    private static Encoder<ILoggingEvent> text(LoggerContext logback) {
        var encoder = new PatternLayoutEncoder();
        encoder.setContext(logback);
        encoder.setPattern(PATTERN);
        encoder.setCharset(UTF_8);
        encoder.start();
        return encoder;
    }

    private static Encoder<ILoggingEvent> json(LoggerContext logback, Map<String, String> settings) {
        var environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("chosen", Map.copyOf(settings)));
        logback.putObject(Environment.class.getName(), environment);
        var encoder = new StructuredLogEncoder();
        encoder.setContext(logback);
        encoder.setFormat(environment.getRequiredProperty(FORMAT).strip());
        try {
            encoder.start();
        } catch (IllegalArgumentException e) {
            throw new StartupException("%s cannot be used: %s".formatted(FORMAT, e.getMessage()), e);
        }
        return encoder;
    }

    private static RollingFileAppender<ILoggingEvent> appender(
            LoggerContext logback, Path file, Encoder<ILoggingEvent> encoder) {
        var appender = new RollingFileAppender<ILoggingEvent>();
        appender.setContext(logback);
        appender.setFile(file.toString());
        appender.setEncoder(encoder);

        appender.setRollingPolicy(new KeepOneOlder(file));

        var trigger = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        trigger.setContext(logback);
        trigger.setMaxFileSize(FileSize.valueOf(SIZE));
        trigger.setCheckIncrement(Duration.buildBySeconds(1));
        trigger.start();
        appender.setTriggeringPolicy(trigger);

        appender.start();
        return appender;
    }

    /** Logback's own policies read the path as a pattern, and fail on one that holds a percent sign or a bracket. */
    private static final class KeepOneOlder extends RollingPolicyBase {
        private final Path file;

        KeepOneOlder(Path file) {
            this.file = file;
        }

        @Override
        public void rollover() {
            try {
                Files.move(file, Path.of(file + ".1"), StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException e) {
                throw new RolloverFailure("Cannot set " + file + " aside", e);
            }
        }

        @Override
        public String getActiveFileName() {
            return file.toString();
        }
    }
}
