package dev.sluice.scheduler.wait;

import dev.sluice.flow.admission.Site;
import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Wait;
import dev.sluice.scheduler.fleet.Errand;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Sends each check as an errand to where the wait's job would run. */
final class Checks extends Watch<Awaited.Check> {
    @Component
    record Factory() implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new Checks(term);
        }
    }

    private final Map<Wait, Errand> sent = new HashMap<>();

    private Checks(Term term) {
        super(term, Awaited.Check.class);
    }

    @Override
    public void look(Wait wait, Instant now) {
        Awaited.Check check = awaitedBy(wait);
        LiveRun run = runOf(wait);
        Site site = term.siteFor(run, wait.node(), Awaited.Check.jobTypeOf(check.kind()));
        Long executor = site.executor();
        if (executor == null) {
            waits().couldNotLook(wait, site.obstacle(), now);
            return;
        }
        var errand = new Errand(
                executor, term.workspaceOf(run, wait.node()), () -> wait.specOf(check), check.limit(), (result, at) -> {
                    sent.remove(wait);
                    waits().checked(wait, result, at);
                });
        sent.put(wait, errand);
        term.errands().send(errand);
    }

    @Override
    public void forget(Wait wait) {
        Optional.ofNullable(sent.remove(wait)).ifPresent(term.errands()::cancel);
    }
}
