package dev.sluice.scheduler.secret;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.platform.security.AttemptTokens;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Puts into each task, as it is sent, the token with which its executor gets its archive and its secrets. */
@Component
public final class Passes {

    private final AttemptTokens tokens;

    Passes(AttemptTokens tokens) {
        this.tokens = tokens;
    }

    public Order attach(String executor, Order order, Instant now) {
        if (order instanceof Order.Errand errand) {
            return new Order.Errand(withToken(executor, errand.start(), now));
        }
        return order instanceof Order.Start start ? withToken(executor, start, now) : order;
    }

    private Order.Start withToken(String executor, Order.Start start, Instant now) {
        Workspace workspace = start.workspace();
        return start.with(
                start.job().withoutUnusedVariables(),
                tokens.issue(executor, start.task(), workspace.project(), workspace.version(), now));
    }
}
