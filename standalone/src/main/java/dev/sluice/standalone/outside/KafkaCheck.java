package dev.sluice.standalone.outside;

import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;

import dev.sluice.contracts.event.RunEvent;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.embedded.StartupException;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.messaging.TopicLayout;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.utils.Utils;
import org.springframework.kafka.config.TopicBuilder;

/** Tries a login before any service has it. A service that is refused only waits, and says so in its log. */
public final class KafkaCheck {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(3);

    private static final int LOOK_UPS = 400;

    private final KafkaLogin login;
    private final String whose;
    private final Admin kafka;

    private KafkaCheck(KafkaLogin login, String whose, Admin kafka) {
        this.login = login;
        this.whose = whose;
        this.kafka = kafka;
    }

    /** It makes the topics that are missing, as rights can be asked only about those that exist. */
    public static void asServices(KafkaLogin login) {
        run(login, "the services", check -> {
            for (Topic<?> topic : Topic.ALL) {
                check.require(TopicLayout.of(topic), Set.of(READ, WRITE));
            }
            check.requireEvents();
            String group = "sluice." + Service.LOG.signsAs();
            check.await(check.kafka.listConsumerGroupOffsets(group).all(), "Read on the group " + group);
        });
    }

    public static void asExecutor(KafkaLogin login) {
        run(login, "executors", check -> {
            check.require(TopicLayout.of(Topic.TASKS), Set.of(READ));
            check.require(TopicLayout.of(Topic.REPORTS), Set.of(WRITE));
            check.require(TopicLayout.of(Topic.LOGS), Set.of(WRITE));
        });
    }

    private static void run(KafkaLogin login, String whose, Consumer<KafkaCheck> checks) {
        requireAnyBroker(login);
        var settings = new HashMap<String, Object>(login.settings());
        settings.put("request.timeout.ms", (int) PATIENCE.toMillis());
        settings.put("default.api.timeout.ms", (int) PATIENCE.toMillis());
        settings.put("enable.metrics.push", false);
        Admin kafka = null;
        try {
            kafka = Admin.create(settings);
            checks.accept(new KafkaCheck(login, whose, kafka));
        } catch (KafkaException e) {
            throw explained(e, login, whose);
        } finally {
            if (kafka != null) {
                kafka.close(Duration.ZERO);
            }
        }
    }

    /** Kafka's client would go on trying until its time is up, and then not say why. */
    private static void requireAnyBroker(KafkaLogin login) {
        IOException last = new IOException("there is no address");
        for (String address : login.toString().split("\\s*,\\s*", -1)) {
            String host = Utils.getHost(address);
            Integer port = address.matches(".*:\\d{1,5}") ? Utils.getPort(address) : null;
            if (host == null || port == null || port > 65_535) {
                throw new StartupException("'%s' is no address of a Kafka broker. Write HOST:PORT.".formatted(address));
            }
            try (var socket = new Socket()) {
                socket.connect(new InetSocketAddress(host, port), (int) CONNECT_PATIENCE.toMillis());
                return;
            } catch (IOException e) {
                last = e;
            }
        }
        throw new UnreachableException(
                "Kafka cannot be reached at %s (%s). Check the address, and that the broker is running."
                        .formatted(login, last),
                last);
    }

    private void require(NewTopic topic, Set<AclOperation> needed) {
        // Not every broker knows a new topic at once.
        for (int tries = 0; tries < LOOK_UPS && !exists(topic.name()); tries++) {
            create(topic, false);
            LockSupport.parkNanos(PATIENCE.toNanos() / LOOK_UPS);
        }
        requireRights(topic.name(), needed);
    }

    /** The scheduler makes that topic, once it leads. */
    private void requireEvents() {
        if (exists(RunEvent.TOPIC)) {
            requireRights(RunEvent.TOPIC, Set.of(WRITE));
        } else {
            create(TopicBuilder.name(RunEvent.TOPIC).build(), true);
        }
    }

    private boolean exists(String topic) {
        try {
            await(kafka.describeTopics(List.of(topic)).allTopicNames(), "Describe on the topic " + topic);
            return true;
        } catch (UnknownTopicOrPartitionException e) {
            return false;
        }
    }

    private void create(NewTopic topic, boolean onlyAsk) {
        try {
            await(
                    kafka.createTopics(List.of(topic), new CreateTopicsOptions().validateOnly(onlyAsk))
                            .all(),
                    "Create on the topic " + topic.name());
        } catch (TopicExistsException anotherWasFirst) {
            // That is as good.
        }
    }

    private void requireRights(String topic, Set<AclOperation> needed) {
        Set<AclOperation> given = await(
                        kafka.describeTopics(
                                        List.of(topic), new DescribeTopicsOptions().includeAuthorizedOperations(true))
                                .allTopicNames(),
                        "Describe on the topic " + topic)
                .values()
                .iterator()
                .next()
                .authorizedOperations();
        for (AclOperation operation : needed) {
            if (given != null && !given.contains(operation)) {
                throw lacking((operation == READ ? "Read" : "Write") + " on the topic " + topic);
            }
        }
    }

    /** @param right what the call needs */
    private <T> T await(KafkaFuture<T> reply, String right) {
        try {
            return reply.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof AuthorizationException
                    ? lacking(right)
                    : ExceptionUtils.asRuntimeException(e.getCause());
        }
    }

    private StartupException lacking(String right) {
        return new StartupException(
                "The login of %s at the Kafka %s lacks the right %s. Grant it.".formatted(whose, login, right));
    }

    private static RuntimeException explained(KafkaException failure, KafkaLogin login, String whose) {
        String cause = ExceptionUtils.getRootCauseMessage(failure);
        if (failure instanceof TimeoutException) {
            return new UnreachableException(
                    "Kafka at %s has not answered in %s s. Check that its listener speaks %s, and that this machine reaches the addresses in its advertised.listeners."
                            .formatted(
                                    login,
                                    PATIENCE.toSeconds(),
                                    login.settings().get(KafkaLogin.PROTOCOL)),
                    failure);
        }
        String problem;
        if (failure instanceof SslAuthenticationException) {
            problem =
                    "The certificate of the Kafka %1$s is not trusted, or is for another host (%3$s). Check ssl.truststore.location and the address.";
        } else if (failure instanceof AuthenticationException) {
            problem =
                    "Kafka at %s refuses the login of %s (%s). Check sasl.mechanism, and the name and password in sasl.jaas.config.";
        } else {
            problem = "Kafka at %s cannot be used with the settings of %s: %s";
        }
        return new StartupException(problem.formatted(login, whose, cause), failure);
    }
}
