package dev.sluice.systemtests.growth;

import dev.sluice.systemtests.fixture.Certificate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The outside PostgreSQL and Kafka, which this package's tests share. */
record Servers(Path folder, Certificate certificate, TlsPostgres postgres, TlsKafka kafka) implements AutoCloseable {

    /** They start at first use, and stop after the last test. */
    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Servers.class;
        }

        @Override
        public Servers resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Servers.class, Failable.asFunction(key -> start()), Servers.class);
        }
    }

    private static Servers start() throws Exception {
        Path folder = Files.createTempDirectory("sluice-outside");
        Certificate certificate = Certificate.makeIn(folder);
        return new Servers(
                folder,
                certificate,
                new TlsPostgres(folder.resolve("postgres"), certificate),
                new TlsKafka(folder.resolve("kafka"), certificate));
    }

    /** All that Sluice needs, with the databases of that prefix. The map is the caller's to change. */
    Map<String, String> settings(String prefix) {
        Map<String, String> settings = kafka.settingsFor("services");
        settings.put("sluice.kafka.executor.sasl.jaas.config", TlsKafka.login("executors"));
        settings.put("sluice.postgres.url", postgres.url(prefix + "_{service}"));
        settings.put("sluice.postgres.user", prefix + "_{service}");
        settings.put("sluice.postgres.password", TlsPostgres.PASSWORD);
        return settings;
    }

    @Override
    public void close() {
        kafka.close();
        postgres.close();
        FileUtils.deleteQuietly(folder.toFile());
    }
}
