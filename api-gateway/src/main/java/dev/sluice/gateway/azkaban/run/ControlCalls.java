package dev.sluice.gateway.azkaban.run;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.gateway.azkaban.wire.Endpoint.EXECUTOR;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.Dispatch;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import dev.sluice.gateway.azkaban.rest.RunApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.springframework.stereotype.Component;

/** What an operator does to a live run, or to the queue of them all. */
@Component
class ControlCalls implements Calls {
    private final RunApi runs;

    ControlCalls(RunApi runs) {
        this.runs = runs;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                control("cancelFlow", runs::kill, run -> Json.error(notRunning(run))),
                control("pauseFlow", runs::pause, run -> Json.error(notPaused(run))),
                control("resumeFlow", runs::unpause, run -> Json.of("resume", notRunning(run))),
                control("retryFailedJobs", runs::retryFailed, run -> Json.error(notRetried(run))),
                maintenance("enableQueueProcessor", () -> runs.dispatch(new Dispatch(false))),
                maintenance("disableQueueProcessor", () -> runs.dispatch(new Dispatch(true))),
                // Executors announce themselves, so the list is current whenever the scheduler can give it.
                maintenance("reloadExecutors", this::reloadExecutors),
                Call.read(EXECUTOR.otherAjax(), this::unknown).needing(Need.permissions(READ)));
    }

    /** @param refusal the reply for a run that has not begun, has ended or is being killed */
    private Call control(String ajax, LongConsumer action, Function<RunView, Json> refusal) {
        return Execid.change(ajax, (id, request) -> {
            try {
                action.accept(id);
                return new Json();
            } catch (ApiException e) {
                if (e.code() == ErrorCode.RUN_ENDED || e.code() == ErrorCode.CONFLICT) {
                    RunView run = runs.get(id);
                    if (run.status().isFinal() || run.status() == Status.KILLING || run.status() == Status.QUEUED) {
                        return refusal.apply(run);
                    }
                }
                throw e;
            }
        });
    }

    private static String notRunning(RunView run) {
        return "Execution " + run.id() + " of flow " + run.flow() + " isn't running.";
    }

    private static String notPaused(RunView run) {
        return run.status() == Status.KILLING
                ? "Execution " + run.id() + " with status KILLING cannot be paused."
                : notRunning(run);
    }

    private static String notRetried(RunView run) {
        return run.status() == Status.FAILED || run.status() == Status.SUCCEEDED
                ? "Flow has already finished. Please re-execute."
                : notRunning(run);
    }

    private void reloadExecutors() {
        if (!Caller.identity().hasGlobally(ADMIN)) {
            throw new ApiException(ErrorCode.FORBIDDEN, "Only the server's admins may reload the executors.");
        }
        runs.executors();
    }

    private static Call maintenance(String ajax, Runnable action) {
        return Call.change(
                EXECUTOR.ajax(ajax),
                request -> Json.of("status", "error").orError(reply -> {
                    action.run();
                    reply.put("status", "success");
                }));
    }

    /** Azkaban takes an unknown name without complaint. */
    private Json unknown(Request request) {
        if (!request.has("execid")) {
            return Json.of("project", request.text("project"));
        }
        return Execid.reply(request, (id, same) -> {
            runs.get(id);
            return new Json();
        });
    }
}
