package dev.sluice.gateway.azkaban.run;

import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.gateway.azkaban.wire.Endpoint.EXECUTOR;
import static dev.sluice.gateway.azkaban.wire.Endpoint.INDEX;

import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import dev.sluice.gateway.azkaban.rest.RunApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Html;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.platform.problem.ApiException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The page of a run, which clients print a link to. */
@Component
class RunPage implements Calls {
    private final RunApi runs;

    RunPage(RunApi runs) {
        this.runs = runs;
    }

    @Override
    public List<Call> calls() {
        return List.of(Call.read(EXECUTOR.page(), this::page).needing(Need.permissions(READ)));
    }

    private Html page(Request request) {
        var page = new Html("Run " + request.optional("execid").orElse(""));
        try {
            RunView run = runs.get(request.number("execid"));
            page.paragraph(line(run.project() + " / " + run.flow(), run.status(), run.reason()));
            runs.nodes(run.id()).forEach(node -> page.paragraph(line(node.path(), node.status(), node.reason())));
        } catch (ApiException refusal) {
            page.paragraph(refusal.detail());
        }
        return page.link(INDEX.path(), "All projects");
    }

    private static String line(String name, Status status, @Nullable String reason) {
        return name + ": " + status + (reason == null ? "" : " (" + reason + ")");
    }
}
