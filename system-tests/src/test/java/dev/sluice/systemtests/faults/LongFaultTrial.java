package dev.sluice.systemtests.faults;

import dev.sluice.systemtests.fixture.Ledger;
import dev.sluice.systemtests.fixture.WithCluster;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The long form of the fault test, which runs only when it is named. */
class LongFaultTrial extends WithCluster {
    private static final Duration LOSS_TIME = Duration.ofSeconds(30);

    LongFaultTrial() {
        super(Trial.clusterOptions(LOSS_TIME));
    }

    @Test
    void everyPromiseHoldsThroughManyFaults() {
        long seed = setting("FAULT_SEED", new Random().nextInt(1_000_000));
        int faults = setting("FAULT_COUNT", 200);
        System.out.printf("FAULT_SEED=%d FAULT_COUNT=%d, in %s%n", seed, faults, cluster.folder());
        var random = new Random(seed);

        new Trial(cluster, api, new Ledger(cluster.folder()), LOSS_TIME)
                .keepsEveryPromise(Fault.many(faults, LOSS_TIME, random), 100, random);
    }

    private static int setting(String variable, int otherwise) {
        return Integer.parseInt(System.getenv().getOrDefault(variable, Integer.toString(otherwise)));
    }
}
