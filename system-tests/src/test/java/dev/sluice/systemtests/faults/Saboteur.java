package dev.sluice.systemtests.faults;

import static dev.sluice.systemtests.faults.Patience.outlast;

import dev.sluice.contracts.event.RunEvent;
import dev.sluice.systemtests.faults.Fault.Action;
import dev.sluice.systemtests.faults.Fault.Target;
import dev.sluice.systemtests.fixture.Cluster;
import dev.sluice.systemtests.fixture.Topics;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.util.FileSystemUtils;

/** Inflicts faults on a cluster, from several threads at once but never two on one member, and repairs each. */
final class Saboteur {
    private final Cluster cluster;
    private final Set<String> afflicted = ConcurrentHashMap.newKeySet();
    private final AtomicInteger turn = new AtomicInteger();
    private final Queue<Outage> outages = new ConcurrentLinkedQueue<>();
    private final Queue<List<RunEvent>> wipedTopics = new ConcurrentLinkedQueue<>();

    Saboteur(Cluster cluster) {
        this.cluster = cluster;
    }

    Outage inflict(Fault fault) {
        String member = outlast("a member for " + fault)
                .until(() -> claim(fault.target()), Optional::isPresent)
                .orElseThrow();
        try {
            if (fault.action() == Action.WIPE) {
                wipedTopics.add(publishedEvents());
            }
            Instant began = Instant.now();
            hit(member, fault);
            var outage = new Outage(fault, member, began, Instant.now());
            outages.add(outage);
            return outage;
        } finally {
            afflicted.remove(member);
        }
    }

    private Optional<String> claim(Target target) {
        var members = new ArrayList<>(cluster.members(target.kind));
        Collections.rotate(members, turn.incrementAndGet());
        for (String member : members) {
            if (!afflicted.contains(member) && plays(member, target) && afflicted.add(member)) {
                return Optional.of(member);
            }
        }
        return Optional.empty();
    }

    private boolean plays(String member, Target target) {
        return switch (target) {
            case LEADER -> cluster.leads(member);
            case STANDBY -> !cluster.leads(member);
            default -> true;
        };
    }

    private void hit(String member, Fault fault) {
        if (fault.action() == Action.FREEZE) {
            cluster.whileFrozen(member, () -> Patience.pass(fault.length()));
            return;
        }
        if (fault.action() == Action.RESTART) {
            cluster.stop(member);
        } else {
            cluster.killHard(member);
        }
        if (fault.action() == Action.WIPE
                && !FileSystemUtils.deleteRecursively(
                        cluster.folder().resolve("kafka").toFile())) {
            throw new IllegalStateException("Kafka's data could not be deleted");
        }
        Patience.pass(fault.length());
        cluster.start(member);
    }

    List<RunEvent> publishedEvents() {
        try (var topics = new Topics(cluster.folder())) {
            return topics.events();
        }
    }

    List<Outage> outages() {
        return List.copyOf(outages);
    }

    /** What the topic of events held just before each wipe. */
    List<List<RunEvent>> wipedTopics() {
        return List.copyOf(wipedTopics);
    }
}
