package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.capacity.PoolRequest;
import dev.sluice.contracts.capacity.PoolView;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.project.Problem;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PoolsTest {
    private static String flow(int jobs, String keys) {
        return IntStream.range(0, jobs)
                .mapToObj(i -> "  - {name: j%d, type: command, %s, config: {command: sleep 600}}\n".formatted(i, keys))
                .collect(joining("", "nodes:\n", ""));
    }

    @Test
    void aFullPoolAndJobsThatFitNoPoolStarveNobody() {
        API.put(new PoolRequest(20, null, null), "/pools/p1");
        API.put(new PoolRequest(20, null, null), "/pools/p2");
        Project project = API.create(Project.named("pools")
                .file("unknown.flow", flow(1, "pool: p3, priority: 3"))
                .file("wide.flow", flow(1, "pool: p1, slots: 21, priority: 3"))
                .file("urgent.flow", flow(1000, "pool: p1, priority: 2"))
                .file("other.flow", flow(100, "pool: p2, priority: 1")));
        assertThat(API.upload(project).warnings())
                .extracting(Problem::file)
                .containsExactlyInAnyOrder("unknown.flow", "wide.flow");

        List<Run> runs = Stream.of("unknown", "wide", "urgent", "other")
                .map(flow -> API.run(project, flow))
                .toList();
        try {
            for (Run run : runs.subList(2, 4)) {
                await("20 running jobs")
                        .until(() -> Collections.frequency(run.statuses().values(), Status.RUNNING) == 20);
            }
            assertThat(API.get(PoolView.class, "/pools/p1").used()).isEqualTo(20);
            assertThat(API.get(PoolView.class, "/pools/p2").waiters().count()).isEqualTo(80);
            assertThat(runs.get(0).nodes().get(0).reason()).startsWith("there is no pool p3");
            assertThat(runs.get(1).nodes().get(0).reason())
                    .startsWith("it needs 21 slots of pool p1, which has only 20");
        } finally {
            runs.forEach(run -> run.command("kill"));
        }
        runs.forEach(run -> run.endsAs(Status.KILLED));
        assertThat(API.get(PoolView[].class, "/pools"))
                .filteredOn(pool -> pool.name().matches("p[12]"))
                .extracting(PoolView::used)
                .containsExactly(0, 0);
    }
}
