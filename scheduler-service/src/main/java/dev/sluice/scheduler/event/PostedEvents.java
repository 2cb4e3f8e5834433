package dev.sluice.scheduler.event;

import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Wait;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import dev.sluice.scheduler.wait.StoredWatch;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** A wait looks once for an event that came before it, and is then told of new ones. Meanwhile it costs nothing. */
final class PostedEvents extends StoredWatch<Awaited.Event> {
    private static final Write EVENT =
            Write.upsertInto("event", "project_id, name, key", "outputs, posted_by, by_admin, posted_at");

    @Component
    record Parts(Rows rows, EventUses uses) implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new PostedEvents(term, this);
        }
    }

    /** @param key empty for none */
    record Event(
            long projectId,
            String name,
            String key,
            Map<String, String> outputs,
            String postedBy,
            boolean byAdmin,
            Instant postedAt) {}

    /** @param key empty for any */
    private record Subject(long project, String name, String key) {}

    private final Parts parts;
    private final Map<Subject, Set<Wait>> listening = new HashMap<>();

    private PostedEvents(Term term, Parts parts) {
        super(term, Awaited.Event.class);
        this.parts = parts;
    }

    /** @return how many waits it has met */
    int post(Event event) {
        var exact = new Subject(event.projectId(), event.name(), event.key());
        term.write(EVENT, exact, event);
        var met = new LinkedHashSet<>(listening.getOrDefault(exact, Set.of()));
        met.addAll(listening.getOrDefault(new Subject(event.projectId(), event.name(), ""), Set.of()));
        met.removeIf(wait -> !waits().isOn(wait)
                || event.postedAt().isBefore(awaitedBy(wait).window().since()));
        met.forEach(wait -> meet(wait, event, event.postedAt()));
        return met.size();
    }

    @Override
    public void look(Wait wait, Instant now) {
        listening
                .computeIfAbsent(subjectOf(wait), subject -> new LinkedHashSet<>())
                .add(wait);
        lookUpSoon(wait);
    }

    @Override
    protected void lookUp(Wait wait, Instant now) {
        Subject subject = subjectOf(wait);
        Awaited.Window window = awaitedBy(wait).window();
        latest(subject)
                .filter(event -> !event.postedAt().isBefore(parts.uses().earliestFor(wait, window)))
                .ifPresentOrElse(event -> meet(wait, event, now), () -> waits().notYet(wait, "", now));
    }

    @Override
    public void forget(Wait wait) {
        listening.computeIfPresent(
                subjectOf(wait), (subject, waits) -> waits.remove(wait) && waits.isEmpty() ? null : waits);
    }

    private Optional<Event> latest(Subject subject) {
        String named = "select * from event where project_id = ? and name = ?";
        return subject.key().isEmpty()
                ? parts.rows()
                        .find(
                                Event.class,
                                named + " order by posted_at desc limit 1",
                                subject.project(),
                                subject.name())
                : parts.rows()
                        .find(Event.class, named + " and key = ?", subject.project(), subject.name(), subject.key());
    }

    private void meet(Wait wait, Event event, Instant now) {
        parts.uses().record(term, wait, awaitedBy(wait).window(), event.postedAt());
        if (!event.byAdmin() && !event.outputs().isEmpty()) {
            runOf(wait).confine();
        }
        String remark = "%s posted the event at %s"
                .formatted(event.postedBy(), event.postedAt().truncatedTo(ChronoUnit.SECONDS));
        waits().met(wait, event.outputs(), remark, now);
    }

    private Subject subjectOf(Wait wait) {
        Awaited.Event event = awaitedBy(wait);
        return new Subject(wait.run().settings().project().id(), event.name(), Objects.toString(event.key(), ""));
    }
}
