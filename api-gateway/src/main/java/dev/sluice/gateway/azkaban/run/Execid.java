package dev.sluice.gateway.azkaban.run;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.gateway.azkaban.wire.Endpoint.EXECUTOR;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;

/** What the calls with an {@code execid} parameter share. */
final class Execid {
    interface Answer {
        Json about(long run, Request request);
    }

    private Execid() {}

    static Call read(String ajax, Answer answer) {
        return Call.read(EXECUTOR.ajax(ajax), request -> reply(request, answer)).needing(Need.permissions(READ));
    }

    static Call change(String ajax, Answer answer) {
        return Call.change(EXECUTOR.ajax(ajax), request -> reply(request, answer))
                .needing(Need.permissions(EXECUTE));
    }

    static Json reply(Request request, Answer answer) {
        long run = request.number("execid");
        return reworded(
                ErrorCode.RUN_NOT_FOUND, "Cannot find execution '" + run + "'", () -> answer.about(run, request));
    }
}
