package dev.sluice.platform.launch;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.Map;
import org.apache.catalina.webresources.TomcatURLStreamHandlerFactory;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Starts a class that is marked {@link SluiceService}. */
public final class ServiceLauncher {
    private ServiceLauncher() {}

    /** For a service's {@code main}: it has the JVM to itself. */
    public static void run(Class<?> service, String... args) {
        Environment settings = StartAgain.ifTheDatabaseGoesAway(
                        () -> applicationOf(service).run(args))
                .getEnvironment();
        LoggerFactory.getLogger(service)
                .info(
                        "Listening on {}:{}",
                        settings.getProperty("server.address"),
                        settings.getProperty("local.server.port"));
    }

    /**
     * Starts a service beside others, from any thread, and returns when it is ready. The caller configures Logback
     * beforehand, and closes the result.
     *
     * @param settings these come before all others, the environment's included
     */
    public static ConfigurableApplicationContext start(Class<?> service, Map<String, ?> settings) {
        return start(service, settings, context -> {});
    }

    /** @param additions may register beans of the caller's own */
    public static ConfigurableApplicationContext start(
            Class<?> service,
            Map<String, ?> settings,
            ApplicationContextInitializer<GenericApplicationContext> additions) {
        shareJvm();
        return StartAgain.ifTheDatabaseGoesAway(() -> startOnce(service, settings, additions));
    }

    private static ConfigurableApplicationContext startOnce(
            Class<?> service,
            Map<String, ?> settings,
            ApplicationContextInitializer<GenericApplicationContext> additions) {
        var environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("launcher", Map.copyOf(settings)));

        SpringApplication application = applicationOf(service);
        application.setEnvironment(environment);
        application.setRegisterShutdownHook(false);
        application.addListeners(new LogLevels());
        application.addInitializers(additions);
        return application.run();
    }

    private static SpringApplication applicationOf(Class<?> service) {
        var application = new SpringApplication(service);
        application.setMainApplicationClass(service);
        return application;
    }

    /** Logging and URL handlers belong to the JVM, so no one service may set them up or tear them down. */
    private static synchronized void shareJvm() {
        System.setProperty(LoggingSystem.SYSTEM_PROPERTY, LoggingSystem.NONE);
        // The first use initialises Logback, which other threads must not see half done.
        LoggerFactory.getILoggerFactory();
        if (!SLF4JBridgeHandler.isInstalled()) {
            SLF4JBridgeHandler.removeHandlersForRootLogger();
            SLF4JBridgeHandler.install();
        }
        TomcatURLStreamHandlerFactory.disable();
    }

    /** Applies {@code logging.level.*} to the loggers for which the caller has chosen no level. */
    private static final class LogLevels implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
        @Override
        public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
            Binder.get(event.getEnvironment())
                    .bind("logging.level", Bindable.mapOf(String.class, String.class))
                    .ifBound(levels -> levels.forEach(LogLevels::apply));
        }

        private static void apply(String name, String level) {
            if (LoggerFactory.getLogger(name) instanceof Logger logger && logger.getLevel() == null) {
                logger.setLevel(Level.toLevel(level));
            }
        }
    }
}
