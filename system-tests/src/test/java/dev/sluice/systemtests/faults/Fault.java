package dev.sluice.systemtests.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** @param length how long the process stays frozen, or how long it is gone before it is started again */
record Fault(Action action, Target target, Duration length) {
    enum Action {
        KILL,
        /** An orderly stop. */
        RESTART,
        FREEZE,
        /** A kill, after which Kafka's data is deleted. */
        WIPE
    }

    enum Target {
        GATEWAY("gateway"),
        PROJECT("project"),
        LOG("log"),
        LEADER("scheduler"),
        STANDBY("scheduler"),
        EXECUTOR("executor"),
        KAFKA("kafka"),
        POSTGRES("postgres");

        /** What its members' names start with. */
        final String kind;

        Target(String kind) {
            this.kind = kind;
        }
    }

    /** Hits every kind of process, in an order that the seed decides. */
    static List<Fault> oneOfEach(Random random) {
        var faults = new ArrayList<>(List.of(
                new Fault(Action.KILL, Target.LEADER, Duration.ofSeconds(2)),
                new Fault(Action.FREEZE, Target.LEADER, Duration.ofSeconds(7)),
                new Fault(Action.KILL, Target.EXECUTOR, Duration.ZERO),
                new Fault(Action.FREEZE, Target.EXECUTOR, Duration.ofSeconds(4)),
                new Fault(Action.KILL, Target.POSTGRES, Duration.ZERO),
                new Fault(Action.FREEZE, Target.POSTGRES, Duration.ofSeconds(3)),
                new Fault(Action.WIPE, Target.KAFKA, Duration.ZERO),
                new Fault(Action.FREEZE, Target.KAFKA, Duration.ofSeconds(3)),
                new Fault(Action.KILL, Target.LOG, Duration.ZERO),
                new Fault(Action.RESTART, Target.PROJECT, Duration.ZERO),
                new Fault(Action.KILL, Target.GATEWAY, Duration.ZERO)));
        Collections.shuffle(faults, random);
        return faults;
    }

    /** Shuffled decks, each of which has every action on every target, and more of those on which runs depend. */
    static List<Fault> many(int count, Duration lossTime, Random random) {
        var faults = new ArrayList<Fault>();
        while (faults.size() < count) {
            var deck = new ArrayList<Fault>();
            for (Target target : Target.values()) {
                Stream.of(Action.KILL, Action.RESTART, Action.FREEZE, Action.FREEZE, Action.FREEZE)
                        .forEach(action -> deck.add(random(action, target, random)));
            }
            for (Target target : List.of(Target.LEADER, Target.EXECUTOR)) {
                Stream.of(Action.KILL, Action.FREEZE, Action.FREEZE, Action.FREEZE)
                        .forEach(action -> deck.add(random(action, target, random)));
            }
            deck.add(random(Action.WIPE, Target.KAFKA, random));
            deck.add(new Fault(Action.FREEZE, Target.EXECUTOR, lossTime.plusSeconds(10)));
            Collections.shuffle(deck, random);
            faults.addAll(deck);
        }
        return faults.subList(0, count);
    }

    private static Fault random(Action action, Target target, Random random) {
        int millis = action == Action.FREEZE ? random.nextInt(500, 10_000) : random.nextInt(2_000);
        return new Fault(action, target, Duration.ofMillis(millis));
    }
}
