package dev.sluice.systemtests.growth;

import dev.sluice.embedded.Loopback;
import dev.sluice.standalone.outside.Outside;
import dev.sluice.systemtests.fixture.Certificate;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A Kafka that is not Sluice's, with Kafka's own authorizer. Its logins have the rights that the manual asks for. */
final class TlsKafka implements AutoCloseable {
    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            controller.quorum.voters=1@127.0.0.1:%2$s
            listeners=BROKER://127.0.0.1:%1$s,CONTROLLER://127.0.0.1:%2$s
            controller.listener.names=CONTROLLER
            inter.broker.listener.name=BROKER
            listener.security.protocol.map=BROKER:SASL_SSL,CONTROLLER:PLAINTEXT
            sasl.enabled.mechanisms=PLAIN
            sasl.mechanism.inter.broker.protocol=PLAIN
            ssl.keystore.type=PKCS12
            ssl.truststore.type=PEM
            authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
            super.users=User:root;User:ANONYMOUS
            auto.create.topics.enable=false
            offsets.topic.num.partitions=1
            offsets.topic.replication.factor=1
            group.initial.rebalance.delay.ms=0
            log.cleaner.dedupe.buffer.size=2097152
            """;

    private final int port = Loopback.freePort();
    private final Certificate certificate;
    private final KafkaRaftServer server;

    TlsKafka(Path folder, Certificate certificate) throws Exception {
        this.certificate = certificate;
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName("CONTROLLER")
                .addDirectory(folder.toString())
                .setMetadataLogDirectory(folder.toString())
                .run();
        var settings = new Properties();
        settings.load(new StringReader(SETTINGS.formatted(port, Loopback.freePort())));
        settings.put("log.dirs", folder.toString());
        settings.put("ssl.keystore.location", certificate.keystore());
        settings.put("ssl.keystore.password", Certificate.PASSWORD);
        settings.put("ssl.truststore.location", certificate.chain());
        var accounts = new StringBuilder(login("root").replace(";", ""));
        for (String user : List.of("root", "services", "executors", "reader")) {
            accounts.append(" user_%s=\"%s\"".formatted(user, passwordOf(user)));
        }
        settings.put("listener.name.broker.plain.sasl.jaas.config", accounts + ";");
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        server.startup();
        grantRights();
    }

    private void grantRights() throws Exception {
        var root = Outside.of(settingsFor("root")).kafka().orElseThrow().forServices();
        try (var admin = Admin.create(new HashMap<String, Object>(root.settings()))) {
            admin.createAcls(List.of(
                            allow("services", AclOperation.CREATE, ResourceType.TOPIC, "sluice."),
                            allow("services", AclOperation.READ, ResourceType.TOPIC, "sluice."),
                            allow("services", AclOperation.WRITE, ResourceType.TOPIC, "sluice."),
                            allow("services", AclOperation.READ, ResourceType.GROUP, "sluice."),
                            allow("executors", AclOperation.READ, ResourceType.TOPIC, "sluice.tasks"),
                            allow("executors", AclOperation.WRITE, ResourceType.TOPIC, "sluice.reports"),
                            allow("executors", AclOperation.WRITE, ResourceType.TOPIC, "sluice.logs"),
                            allow("reader", AclOperation.READ, ResourceType.TOPIC, "sluice.")))
                    .all()
                    .get();
        }
    }

    private static AclBinding allow(String user, AclOperation operation, ResourceType type, String prefix) {
        return new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
    }

    /** Sluice's settings. The map is the caller's to change. */
    Map<String, String> settingsFor(String user) {
        return new HashMap<>(Map.of(
                "sluice.kafka.bootstrap.servers",
                "127.0.0.1:" + port,
                "sluice.kafka.sasl.mechanism",
                "PLAIN",
                "sluice.kafka.sasl.jaas.config",
                login(user),
                "sluice.kafka.ssl.truststore.type",
                "PEM",
                "sluice.kafka.ssl.truststore.location",
                certificate.chain()));
    }

    static String login(String user) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                .formatted(user, passwordOf(user));
    }

    static String passwordOf(String user) {
        return "the password of " + user;
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
