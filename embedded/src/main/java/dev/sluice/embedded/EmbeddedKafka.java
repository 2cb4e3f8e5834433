package dev.sluice.embedded;

import com.yammer.metrics.core.Histogram;
import com.yammer.metrics.core.MetricsRegistry;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ThreadPoolExecutor;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.network.metrics.RequestMetrics;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;

/** A one-node Kafka cluster inside this JVM. */
public final class EmbeddedKafka implements AutoCloseable {
    private static final int NODE_ID = 1;
    private static final String CONTROLLER = "CONTROLLER";

    private final KafkaRaftServer server;

    private EmbeddedKafka(KafkaRaftServer server) {
        this.server = server;
    }

    /** Returns once the broker takes requests. Its port and password may differ from one start to the next. */
    public static EmbeddedKafka start(Path location, Broker broker) {
        return start(location, broker, Loopback.freePort());
    }

    public static EmbeddedKafka start(Path location, Broker broker, int controllerPort) {
        try {
            Path data = Folders.createPrivate(location).resolve("data");
            Folders.fillOnce(data, EmbeddedKafka::format);
            stopMovingAverages();
            useCheapHistograms();
            var server = new KafkaRaftServer(
                    KafkaConfig.fromProps(settings(data, broker, controllerPort), false), Time.SYSTEM);
            server.startup();
            return new EmbeddedKafka(server);
        } catch (IOException | RuntimeException e) {
            throw new StartupException("Kafka cannot start in %s: %s".formatted(location, e), e);
        }
    }

    /** Nobody reads them, and each of the hundreds would wake a thread every five seconds. */
    private static void stopMovingAverages() {
        if (KafkaYammerMetrics.defaultRegistry().newScheduledThreadPool(1, "meter-tick")
                instanceof ThreadPoolExecutor timer) {
            timer.setThreadFactory(ticks -> null);
        }
    }

    /** A broker uses those that are registered already. Its own kind would take a tenth of its time for a request. */
    private static void useCheapHistograms() {
        List.of("Produce", "Fetch", "FetchConsumer").forEach(RequestMetrics::new);
        MetricsRegistry registry = KafkaYammerMetrics.defaultRegistry();
        Map.copyOf(registry.allMetrics()).forEach((name, metric) -> {
            if (metric instanceof Histogram) {
                registry.removeMetric(name);
                registry.newHistogram(name, /* biased= */ false);
            }
        });
    }

    private static void format(Path folder) throws IOException {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                    .setNodeId(NODE_ID)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setControllerListenerName(CONTROLLER)
                    .addDirectory(folder.toString())
                    .setMetadataLogDirectory(folder.toString())
                    .run();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    private static Properties settings(Path data, Broker broker, int controllerPort) throws IOException {
        var settings = new Properties();
        try (var fixed = EmbeddedKafka.class.getResourceAsStream("broker.properties")) {
            settings.load(fixed);
        }
        if (mayHaveCrashed(data)) {
            // The broker has to wait until its old session has run out, by the setting that the controller has now.
            settings.setProperty("broker.session.timeout.ms", "2000");
            settings.setProperty("broker.heartbeat.interval.ms", "500");
        }
        String controller = Loopback.HOST + ":" + controllerPort;
        settings.setProperty("node.id", Integer.toString(NODE_ID));
        settings.setProperty("log.dirs", data.toString());
        settings.setProperty("listeners", "BROKER://%s,%s://%s".formatted(broker.address(), CONTROLLER, controller));
        settings.setProperty("controller.quorum.voters", NODE_ID + "@" + controller);
        settings.setProperty("listener.name.broker.plain.sasl.jaas.config", broker.listenerLogin());
        settings.setProperty("listener.name.controller.plain.sasl.jaas.config", broker.listenerLogin());
        return settings;
    }

    /** By the marks that Kafka leaves in its data. */
    static boolean mayHaveCrashed(Path data) {
        boolean hasRun = Files.exists(data.resolve("__cluster_metadata-0/quorum-state"));
        return hasRun && !Files.exists(data.resolve(".kafka_cleanshutdown"));
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
