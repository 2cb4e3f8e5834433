package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Order;
import dev.sluice.executor.fetch.ProjectCalls;
import dev.sluice.executor.fetch.SecretFetcher;
import dev.sluice.executor.workspace.WorkspaceException;
import dev.sluice.executor.workspace.Workspaces;
import dev.sluice.jobs.runner.Attempt;
import dev.sluice.jobs.runner.AttemptRunner;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.NotFetchedException;
import dev.sluice.platform.problem.ApiException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** Gets a task its working directory and the secrets that it asks for, and then starts it. No call waits. */
@Component
class Starter {

    private final AttemptRunner runner;
    private final Workspaces workspaces;
    private final ProjectCalls projects;
    private final SecretFetcher fetcher;
    private volatile boolean stopped;

    private record Start(Task task, Order.Start order, Consumer<Attempt> follower) {}

    Starter(AttemptRunner runner, Workspaces workspaces, ProjectCalls projects, SecretFetcher fetcher) {
        this.runner = runner;
        this.workspaces = workspaces;
        this.projects = projects;
        this.fetcher = fetcher;
    }

    /** @param follower gets the attempt under the task's lock, unless a kill has given the task one first */
    void start(Task task, Order.Start order, Consumer<Attempt> follower) {
        task.order = order;
        var start = new Start(task, order, follower);
        var unused = openWorkspace(order).whenComplete((directory, failure) -> {
            JobSecrets secrets = failure == null ? fetcher.forJobIn(order.workspace()) : JobSecrets.none();
            begin(start, directory, secrets, failure);
        });
    }

    /** For an order that is yet to be confirmed. */
    void prepare(Order.Start order) {
        // A draft knows no secrets, so it could not mask those of the run's earlier jobs.
        if (fetcher.forJobIn(order.workspace()).hidden().isEmpty()) {
            workspaces
                    .openAhead(order.workspace())
                    .ifPresent(directory -> runner.draft(order.task(), order.job(), directory));
        }
    }

    /** Takes the token of a repeated order, if the task still waits. */
    void renew(Task task, Order.Start order) {
        synchronized (task) {
            if (task.attempt == null) {
                task.order = order;
                projects.noteToken(order);
            }
        }
    }

    void stop() {
        stopped = true;
    }

    /** Whatever is wrong with an order fails its own attempt, which is better than having it repeated for ever. */
    private CompletableFuture<Path> openWorkspace(Order.Start order) {
        try {
            projects.noteToken(order);
            return workspaces.open(order.workspace());
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private void begin(Start start, Path directory, JobSecrets secrets, @Nullable Throwable failure) {
        Task task = start.task();
        synchronized (task) {
            if (task.attempt != null || stopped) {
                return;
            }
            if (failure != null) {
                start.follower().accept(runner.fail(task.id, explain(failure)));
                return;
            }
            try {
                Attempt attempt = runner.start(task.id, start.order().job(), directory, secrets);
                fetcher.noteUse(start.order().workspace(), secrets);
                start.follower().accept(attempt);
            } catch (NotFetchedException missing) {
                var unused = fetcher.fetch(missing, secrets, () -> task.order)
                        .whenComplete((fetched, refusal) -> begin(start, directory, secrets, refusal));
            }
        }
    }

    private static String explain(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof ApiException refusal) {
            return refusal.detail();
        }
        return cause instanceof WorkspaceException
                ? String.valueOf(cause.getMessage())
                : "The run's working directory could not be made: %s. Fix: check the executor's disk.".formatted(cause);
    }
}
