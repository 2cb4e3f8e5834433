package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.capacity.JobList;
import dev.sluice.contracts.capacity.PoolView;
import dev.sluice.contracts.capacity.QueueView;
import dev.sluice.contracts.capacity.QueuedJob;
import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.execution.Advert;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.project.Problem;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.platform.testing.TestLogin;
import dev.sluice.scheduler.catalog.Catalog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;

/** Pools, queues and draining, through the API. Each test's pool and queue are named after its project. */
class CapacityTest extends SchedulerScenario {
    private final String name = "project" + projectId;
    private final String poolPath = "/api/v1/pools/" + name;
    private final Set<Long> taken = new HashSet<>();

    private void put(String path, Map<String, ?> body) {
        scheduler
                .api()
                .put()
                .uri(path)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve()
                .toBodilessEntity();
    }

    private void delete(String path) {
        scheduler.api().delete().uri(path).retrieve().toBodilessEntity();
    }

    private PoolView pool() {
        return get(poolPath, PoolView.class);
    }

    private void uploadJobWith(String keys) {
        upload("nodes:\n  - {name: a, type: command, %s, config: {command: 'true'}}\n".formatted(keys));
    }

    private long submitOneMore() {
        return submit(Map.of("overlap", "ALLOW")).id();
    }

    /** The next task that is no repeat, which the executor then holds as running. */
    private Order.Start beginOn(PlayedExecutor played) {
        Order.Start start = played.next(Order.Start.class, order -> !taken.contains(order.task()));
        taken.add(start.task());
        played.running.add(start.task());
        return start;
    }

    private void serve(PlayedExecutor played, String... queues) {
        played.advert = new Advert(List.of(queues), List.of("command", "spark"), Map.of("spark", "/bin/spark-submit"));
        eventually().until(() -> viewOf(played).anyMatch(view -> view.queues().equals(List.of(queues))));
    }

    private Stream<ExecutorView> viewOf(PlayedExecutor played) {
        return Stream.of(get("/api/v1/executors", ExecutorView[].class))
                .filter(view -> view.host().equals(played.name));
    }

    @Test
    void aMissingOrNarrowPoolIsWarnedAboutAndIsTheReasonUntilItIsPutRight() {
        uploadJobWith("pool: " + project + ", slots: 2");
        assertThat(receipt.warnings())
                .extracting(Problem::message)
                .containsExactly("main.flow:2: warning: job 'a' will wait, because there is no pool " + name
                        + ". Fix: have an administrator create it, or correct the name.");
        long run = submit();
        assertThat(nodes(run).get(0).reason()).startsWith("there is no pool " + name);

        put(poolPath, Map.of("slots", 1));
        assertThat(run(run).reason()).contains("it needs 2 slots of pool " + name + ", which has only 1");
        put("/api/v1/pools/" + project, Map.of("slots", 2, "description", "The warehouse"));
        executor.succeed(beginOn(executor));
        awaitStatus(run, Status.SUCCEEDED);
        deliver();
        assertThat(receipt.warnings()).isEmpty();
    }

    @Test
    void aPoolShowsItsHoldersAndWaitersAndKeepsToItsSizeThroughATakeOver() {
        put(poolPath, Map.of("slots", 1));
        uploadJobWith("pool: " + name);
        long first = submitOneMore();
        long second = submitOneMore();
        long third = submitOneMore();
        Order.Start holder = beginOn(executor);
        restartAt(Scheduler.CLOCK.instant());

        assertThat(pool().holders().jobs())
                .containsExactly(new JobList.ListedJob(first, project, "main", "a", executorId));
        assertThat(pool().waiters().jobs()).extracting(JobList.ListedJob::run).containsExactly(second, third);
        assertThat(get("/api/v1/runs/" + third + "/queued", QueuedJob[].class))
                .containsExactly(new QueuedJob(
                        "a", "pool %s is full: 1 of 1 slot, held by run %d; 1 job ahead".formatted(name, first)));

        delete(poolPath);
        assertThat(refusal(this::pool)).startsWith("POOL_NOT_FOUND");
        assertThat(nodes(second).get(0).reason()).startsWith("there is no pool");
        put(poolPath, Map.of("slots", 3));
        assertThat(pool().used()).isEqualTo(3);
        Stream.of(holder, beginOn(executor), beginOn(executor)).forEach(executor::succeed);
        awaitStatus(third, Status.SUCCEEDED);
    }

    @Test
    void slotsComeBackHoweverAJobEnds() {
        put(poolPath, Map.of("slots", 2));
        uploadJobWith("pool: " + name + ", queue: " + name);
        var runs = new ArrayList<Long>();
        try (var doomed = new PlayedExecutor(SCHEDULER.bean(Messages.class))) {
            serve(doomed, name);
            runs.add(submitOneMore());
            beginOn(doomed);
        }
        eventually().until(() -> queue().executors().isEmpty());
        serve(executor, name);
        Stream.generate(this::submitOneMore).limit(19).forEach(runs::add);
        ask(runs.get(10), "kill");
        for (int i = 0; i < 18; i++) {
            Order.Start task = beginOn(executor);
            assertThat(pool().used()).isBetween(1, 2);
            switch (i % 4) {
                case 0 -> executor.succeed(task);
                case 1 -> executor.fail(task);
                case 2 -> {
                    ask(task.workspace().run(), "kill");
                    executor.end(task, Outcome.KILLED, Map.of());
                }
                default -> loseTheEndOf(task);
            }
        }
        eventually().until(() -> runs.stream().allMatch(run -> run(run).status().isFinal()));
        assertThat(run(runs.get(0)).reason()).contains("lost");
        assertThat(pool().used()).isZero();

        submitOneMore();
        submitOneMore();
        assertThat(pool().used()).isEqualTo(2);
        Stream.of(beginOn(executor), beginOn(executor)).forEach(executor::succeed);
    }

    /** The first report never arrives. An executor repeats it, since it gets no receipt. */
    private void loseTheEndOf(Order.Start task) {
        executor.ended.add(task.task());
        executor.running.remove(task.task());
        assertThat(pool().holders().jobs())
                .anyMatch(job -> job.run() == task.workspace().run());
        executor.succeed(task);
    }

    private QueueView queue() {
        return Stream.of(get("/api/v1/queues", QueueView[].class))
                .filter(queue -> queue.name().equals(name))
                .findFirst()
                .orElse(new QueueView(name, List.of(), null, null, null));
    }

    @Test
    void jobsOfAQueueGoWhereItIsServedIfTheirProjectMayUseIt() {
        upload("""
                nodes:
                  - {name: a, type: command, queue: %1$s, config: {command: 'true'}}
                  - {name: b, type: command, queue: %1$s, dependsOn: [a], config: {command: 'true'}}
                  - {name: c, type: command, dependsOn: [b], config: {command: 'true'}}
                """.formatted(name));
        assertThat(receipt.warnings())
                .singleElement()
                .extracting(Problem::what)
                .asString()
                .contains("no executor serves queue");
        String restriction = "/api/v1/queues/" + name + "/restriction";
        put(restriction, Map.of("projects", List.of()));
        long run = submit();

        try (var special = new PlayedExecutor(SCHEDULER.bean(Messages.class))) {
            serve(special, name);
            assertThat(nodes(run).get(0).reason()).contains("is restricted to other projects");
            assertThat(queue().waiters().count()).isOne();
            put(restriction, Map.of("projects", List.of(name)));
            assertThat(queue().projects()).containsExactly(project);
            special.succeed(beginOn(special));
            Order.Start b = beginOn(special);
            assertThat(b.workspace().used()).isTrue();

            serve(executor, "default", name);
            restartAt(Scheduler.CLOCK.instant());
            assertThat(viewOf(special)).singleElement().returns(1, ExecutorView::runs);
            special.succeed(b);
            Order.Start c = beginOn(executor);
            assertThat(c.workspace().used()).isFalse();
            executor.succeed(c);
            awaitStatus(run, Status.SUCCEEDED);
            delete(restriction);
            assertThat(queue().projects()).isNull();
        }
    }

    @Test
    void anExecutorShortOfDiskGetsNoJobUntilItHasRoomAndThoseThatWaitSaySo() {
        serve(executor, "default");
        upload(CHAIN);
        long resident = submitOneMore();
        Order.Start a = beginOn(executor);
        executor.shortOfDisk = true;
        eventually().until(() -> executorView().shortOfDisk());
        long newcomer = submitOneMore();
        executor.succeed(a);

        awaitJob(resident, "b", Status.QUEUED);
        assertThat(get("/api/v1/runs/" + resident + "/queued", String.class)).contains("is short of disk space");
        assertThat(run(newcomer).reason()).endsWith("is short of disk space");
        assertThat(executor.received(Order.Start.class)).isEmpty();

        executor.shortOfDisk = false;
        executor.succeed(executor.begin("b"));
        awaitStatus(resident, Status.SUCCEEDED);
        assertThat(executor.begin("a").workspace().run()).isEqualTo(newcomer);
    }

    @Test
    void aDrainingExecutorFinishesItsRunsAndTakesNoOthersEvenAfterATakeOver() {
        serve(executor, "default");
        upload(CHAIN);
        long resident = submitOneMore();
        Order.Start a = beginOn(executor);
        String drain = "/api/v1/executors/" + executorId + "/drain";
        put(drain, Map.of());
        restartAt(Scheduler.CLOCK.instant());
        long newcomer = submitOneMore();
        assertThat(run(newcomer).reason()).endsWith("is draining");
        assertThat(executorView())
                .returns(true, ExecutorView::draining)
                .returns(1, ExecutorView::runs)
                .returns(Map.of("spark", "/bin/spark-submit"), ExecutorView::clients)
                .returns(resident, view -> view.running().jobs().get(0).run());

        executor.succeed(a);
        executor.succeed(beginOn(executor));
        awaitStatus(resident, Status.SUCCEEDED);
        assertThat(executorView().runs()).isZero();
        delete(drain);
        assertThat(beginOn(executor).workspace().run()).isEqualTo(newcomer);
    }

    @Test
    void anExecutorThatIsLeavingIsToldWhenItsRunsHaveEndedAndTakesOthersOnceItIsBack() {
        upload(CHAIN);
        long resident = submitOneMore();
        Order.Start a = beginOn(executor);
        executor.leaving = true;
        eventually().until(() -> executorView().draining());
        long newcomer = submitOneMore();

        executor.succeed(a);
        Order.Start b = beginOn(executor);
        assertThat(b.workspace().run()).isEqualTo(resident);
        assertThat(executor.received(Order.Drained.class)).isEmpty();

        executor.succeed(b);
        executor.next(Order.Drained.class, any -> true);
        assertThat(run(newcomer).reason()).endsWith("is draining");
        executor.leaving = false;
        assertThat(beginOn(executor).workspace().run()).isEqualTo(newcomer);
    }

    @Test
    void aReaderIsToldOfOtherProjectsJobsOnlyInNumbersAndChangesNothing() {
        put(poolPath, Map.of("slots", 1));
        uploadJobWith("pool: " + name);
        long run = submit();
        Order.Start task = beginOn(executor);
        var elsewhere = new Grant(Grant.Kind.USER, name, List.of(Permission.ADMIN));
        SCHEDULER
                .bean(Catalog.class)
                .store(new ProjectState(
                        -projectId,
                        1,
                        "other" + name,
                        false,
                        null,
                        List.of(),
                        Map.of(),
                        List.of(elsewhere),
                        osAccess,
                        null));
        RestClient reader = SCHEDULER
                .bean(ServiceClients.class)
                .at(Service.SCHEDULER, scheduler.url())
                .asUser(TestLogin.token(name));

        assertThat(reader.get().uri(poolPath).retrieve().body(PoolView.class).holders())
                .isEqualTo(new JobList(1, List.of()));
        assertThat(reader.get()
                        .uri("/api/v1/executors/" + executorId)
                        .retrieve()
                        .body(ExecutorView.class)
                        .running())
                .isEqualTo(new JobList(1, List.of()));
        assertThat(List.of(
                        reader.get().uri("/api/v1/runs/" + run + "/queued"),
                        reader.put()
                                .uri(poolPath)
                                .contentType(MediaType.APPLICATION_JSON)
                                .body(Map.of("slots", 9)),
                        reader.delete().uri(poolPath),
                        reader.delete().uri("/api/v1/queues/etl/restriction"),
                        reader.put().uri("/api/v1/executors/" + executorId + "/drain")))
                .allSatisfy(call -> assertThat(refusal(() -> call.retrieve().toBodilessEntity()))
                        .startsWith("FORBIDDEN"));
        executor.succeed(task);
    }

    @Test
    void whatCannotBeMeantIsRefused() {
        assertThat(refusal(() -> put(poolPath, Map.of("slots", -1)))).contains("slots must be 0 or more");
        assertThat(refusal(() -> put(poolPath, Map.of())))
                .startsWith("INVALID_REQUEST")
                .contains("slots");
        assertThat(refusal(() -> put("/api/v1/pools/two words", Map.of("slots", 1))))
                .contains("A pool's name has");
        assertThat(refusal(() -> put("/api/v1/queues/etl/restriction", Map.of())))
                .startsWith("INVALID_REQUEST");
        assertThat(refusal(() -> put("/api/v1/queues/etl/restriction", Map.of("projects", List.of("nobody")))))
                .startsWith("PROJECT_NOT_FOUND");
        assertThat(refusal(() -> put("/api/v1/executors/0/drain", Map.of()))).startsWith("EXECUTOR_NOT_FOUND");
    }
}
