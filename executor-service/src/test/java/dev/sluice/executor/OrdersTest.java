package dev.sluice.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.execution.Advert;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.executor.ProjectServiceDouble.Version;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.properties.Property;
import dev.sluice.platform.launch.ServiceLauncher;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.springframework.web.client.RestClient;

class OrdersTest extends ExecutorScenario {
    private static final String COUNTED = "echo ran >>\"$SHARED/ledger\"; ";

    @Test
    void aTaskIsListedWhileItRunsAndItsEndIsRepeatedUntilItsReceipt() throws IOException {
        long task = start(newRun(), "hold; exit 3");
        soon().until(() -> reports(Report.Started.class).anyMatch(started -> started.task() == task));
        send(new Order.Receipt(List.of(task)));
        assertThat(nextHeartbeat().running()).contains(new Report.Running(task, true));

        release();
        soon().until(() -> endsOf(task).size() >= 2);
        assertThat(endsOf(task)).containsOnly(endsOf(task).get(0));
        assertThat(resultOf(task).exitCode()).isEqualTo(3);
        assertThat(nextHeartbeat().ended()).contains(task);

        send(new Order.Receipt(List.of(task)));
        soon().until(() -> filesOf(task).equals(List.of(task + ".note")));
        assertThat(nextHeartbeat().ended()).doesNotContain(task);
    }

    @Test
    void anErrandIsExplainedByItsLastLineAndLeavesNoLog() throws IOException {
        Order.Start errand = task(Workspace.withoutRun(1), "echo looking; ls -A; echo 'no rows yet' >&2; echo; exit 1");
        send(new Order.Errand(errand));

        assertThat(resultOf(errand.task()).reason()).isEqualTo("no rows yet");
        send(new Order.Receipt(List.of(errand.task())));
        soon().until(() -> filesOf(errand.task()).equals(List.of(errand.task() + ".note")));
        assertThat(logs.isComplete(errand.task())).isFalse();
        assertThat(nextHeartbeat().runs()).doesNotContain(0L);
    }

    @Test
    void ordersReplayedAtAnyTimeRunTheJobOnce() throws IOException {
        Order.Start order = task(newRun(), COUNTED + "echo ready; hold");
        send(order);
        send(order);
        awaitLog(order.task(), "ready");
        send(order);
        release();
        resultOf(order.task());
        send(order);
        send(new Order.Receipt(List.of(order.task())));
        soon().until(() -> filesOf(order.task()).size() == 1);

        send(order);
        send(new Order.Kill(order.task()));
        settle();

        assertThat(shared.resolve("ledger")).hasContent("ran");
        assertThat(endsOf(order.task())).allMatch(end -> end.result().outcome() == Outcome.SUCCEEDED);
        assertThat(nextHeartbeat().ended()).doesNotContain(order.task());
        assertThat(refusalsOf(order.task())).isZero();
    }

    @Test
    void aLateTaskIsRefusedEachTimeAndCanStillBeKilled() throws IOException {
        Order.Start timely = task(newRun(), COUNTED);
        send(new Order.Start(
                timely.task(), timely.boot(), Instant.now().minusSeconds(1), timely.workspace(), timely.job()));
        send(timely);
        soon().until(() -> refusalsOf(timely.task()) == 2);

        send(new Order.Kill(timely.task()));

        assertThat(resultOf(timely.task()).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(shared.resolve("ledger")).doesNotExist();
    }

    @Test
    void aTaskForAnotherBootIsIgnored() throws IOException {
        Order.Start order = task(newRun(), COUNTED);

        send(new Order.Start(order.task(), "an earlier boot", order.startBy(), order.workspace(), order.job()));
        settle();

        assertThat(nextHeartbeat().running()).noneMatch(running -> running.task() == order.task());
        assertThat(filesOf(order.task())).isEmpty();
    }

    @Test
    void aKillThatOvertakesItsTaskBlocksIt() throws IOException {
        Order.Start order = task(newRun(), COUNTED);

        send(new Order.Kill(order.task()));
        send(order);
        settle();

        assertThat(resultOf(order.task()).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(wholeLog(order.task())).contains("killed before it started");
        assertThat(shared.resolve("ledger")).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aKillIsReportedOnlyWhenEveryDescendantIsGone() throws IOException {
        long neighbour = start(newRun(), "hold");
        long task = start(newRun(), """
                sleep 91 & echo $! >>"$SHARED/pids"
                setsid sleep 92 & echo $! >>"$SHARED/pids"
                (trap '' TERM; echo ready; exec sleep 93) & echo $! >>"$SHARED/pids"
                wait
                """);
        awaitLog(task, "ready");
        assertThat(living()).hasSize(3);

        send(new Order.Kill(task));

        assertThat(resultOf(task).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(living()).isEmpty();
        release();
        assertThat(resultOf(neighbour).outcome()).isEqualTo(Outcome.SUCCEEDED);
    }

    @Test
    void anOrderThatCannotBeReadOrLacksFieldsFailsItsOwnTask() throws IOException {
        long unreadable = task(newRun(), "").task();
        long incomplete = task(newRun(), "").task();

        sendRaw(Map.of("kind", "Start", "task", unreadable, "startBy", "teatime"));
        sendRaw(Map.of("kind", "Unheard"));
        sendRaw(Map.of("kind", "Errand", "start", Map.of("task", incomplete)));

        assertThat(resultOf(unreadable).reason()).contains("could not handle the order");
        assertThat(resultOf(incomplete).reason()).contains("could not handle the order");
        assertThat(outputOf(newRun(), "echo unharmed")).contains("unharmed");
    }

    @Test
    void aMalformedTaskFailsAlone() throws IOException {
        Order.Start noJob = task(newRun(), "");
        Order.Start noWorkspace = task(null, "");

        send(new Order.Start(noJob.task(), noJob.boot(), noJob.startBy(), noJob.workspace(), null));
        send(noWorkspace);

        assertThat(resultOf(noJob.task()).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(resultOf(noWorkspace.task()).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(outputOf(newRun(), "echo fine")).isEqualTo("fine\n");
    }

    @Test
    void aRestartLosesNothingWhereverItFindsATask() throws Exception {
        Workspace run = newRun();
        Order.Start running = task(run, COUNTED + "echo made >file; echo before; hold; echo after; exit 9");
        Order.Start unshipped = task(run, "echo unshipped");
        Version slow = projects.upload(Map.of("v.txt", "slow"));
        Order.Start preparing = task(newRun(slow), "cat v.txt");
        logs.losing.add(unshipped.task());
        projects.unavailable.add(slow.number());
        List.of(running, unshipped, preparing).forEach(ExecutorScenario::send);
        awaitLog(running.task(), "before");
        resultOf(unshipped.task());
        String id = nextHeartbeat().executor();

        executor.close();
        logs.losing.clear();
        projects.unavailable.clear();
        Report.Heartbeat first = startExecutor();

        assertThat(first.executor()).isEqualTo(id);
        assertThat(first.running())
                .extracting(Report.Running::task)
                .contains(running.task())
                .doesNotContain(preparing.task());
        assertThat(first.ended()).contains(unshipped.task());
        assertThat(first.runs()).contains(run.run());
        List.of(running, unshipped, preparing).forEach(ExecutorScenario::send);
        release();
        assertThat(resultOf(running.task()).exitCode()).isEqualTo(9);
        assertThat(wholeLog(running.task())).startsWith("before\nafter\n");
        assertThat(wholeLog(unshipped.task())).isEqualTo("unshipped\n");
        assertThat(logs.properties(unshipped.task()))
                .contains(new Property("env.SHARED", shared.toString(), "load.job"));
        assertThat(endsOf(unshipped.task()))
                .containsOnly(endsOf(unshipped.task()).get(0));
        assertThat(wholeLog(preparing.task())).isEqualTo("slow");
        assertThat(outputOf(run, "cat file")).isEqualTo("made\n");
        assertThat(shared.resolve("ledger")).hasContent("ran");
    }

    @Test
    void itAdvertisesItsQueuesTypesAndTheClientsThatItFinds() {
        Advert advert = nextHeartbeat().advert();
        assertThat(advert.queues()).containsExactly("default", "etl");
        assertThat(advert.types()).contains("command", "spark");
        assertThat(advert.clients()).containsKey("python").doesNotContainKeys("command", "script");
    }

    @Test
    void aSecondExecutorOnTheSameFolderIsRefused() {
        assertThatThrownBy(() -> ServiceLauncher.start(ExecutorApplication.class, settings()))
                .rootCause()
                .hasMessageContaining("Another executor is using the data folder");
    }

    @Test
    void itShowsItsHealthAndMetricsOnThePortInItsHeartbeat() throws IOException {
        outputOf(newRun(), "true");
        Report.Heartbeat heartbeat = nextHeartbeat();
        RestClient http = RestClient.create("http://127.0.0.1:" + heartbeat.port() + "/actuator");

        assertThat(heartbeat.slots()).isEqualTo(64);
        assertThat(http.get().uri("/health").retrieve().body(String.class)).contains("UP");
        assertThat(http.get().uri("/prometheus").retrieve().body(String.class))
                .containsPattern("sluice_executor_attempts_total\\{outcome=\"succeeded\".*} [1-9]");
    }

    private static long refusalsOf(long task) {
        return reports(Report.Refused.class)
                .filter(refused -> refused.task() == task)
                .count();
    }

    /** A zombie has no command. */
    private List<String> living() throws IOException {
        return Files.readAllLines(shared.resolve("pids")).stream()
                .filter(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(process -> process.info().command())
                        .isPresent())
                .toList();
    }
}
