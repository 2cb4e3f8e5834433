package dev.sluice.scheduler.alert;

import dev.sluice.contracts.alert.About;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.AlertKind;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.scheduler.alert.send.Message;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.catalog.VersionId;
import dev.sluice.scheduler.delivery.Courier;
import dev.sluice.scheduler.delivery.Delivery;
import dev.sluice.scheduler.delivery.Outbox;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.loop.Term;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Raises alerts. Each is stored with the batch in which it is raised, so it is queued once or not at all, whoever leads
 * afterwards. An alert that has no recipients leaves no trace.
 */
public final class Alerts implements Duty {

    @Component
    record Factory(Channels channels, Defaults defaults, Catalog catalog, Wording wording, Courier courier)
            implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new Alerts(term, this);
        }
    }

    private final Term term;
    private final Factory parts;
    private final Outbox outbox;
    private final FirstFailures firstFailures;

    /** Thousands of schedules may miss their time in the same batch. */
    private final Map<Long, Optional<Project>> projects = new HashMap<>();

    private AddressBook book;

    private Alerts(Term term, Factory parts) {
        this.term = term;
        this.parts = parts;
        this.outbox = new Outbox(term, parts.courier());
        this.firstFailures = new FirstFailures(term.liveRuns());
        this.book = new AddressBook(parts.channels(), parts.defaults());
    }

    /** Has the leader read the channels and the defaults again, and waits until it has. */
    static void reloadAddressBook(RunLoop loop) {
        loop.call((term, now) -> {
            Alerts alerts = term.duty(Alerts.class);
            alerts.book = new AddressBook(alerts.parts.channels(), alerts.parts.defaults());
            return () -> true;
        });
    }

    /**
     * @param job its path; null for a deadline of the whole run
     * @param what a sentence that says what was missed
     * @param extraRecipients the deadline's own
     */
    public void deadlineMissed(LiveRun run, @Nullable String job, String what, List<String> extraRecipients) {
        var audience = Audience.of(run, book).add(AlertKind.DEADLINE).named(extraRecipients);
        raise(audience, () -> parts.wording().deadline(run, job, what));
    }

    /** @param notifications the schedule's */
    public void scheduleMissed(
            long projectId, String flow, String scheduleName, String what, Notifications notifications) {
        raiseForFlow(
                projectId,
                flow,
                List.of(AlertKind.MISSED),
                notifications,
                project -> parts.wording().missed(project, flow, scheduleName, what));
    }

    /**
     * A schedule or backfill starts no more runs, as its owner may not. Those who wait to hear of a failure would
     * otherwise take the silence for success.
     */
    public void ownerLostRight(long projectId, About about, String what, Notifications notifications) {
        raiseForFlow(
                projectId,
                about.flow(),
                List.of(AlertKind.MISSED, AlertKind.FAILURE),
                notifications,
                project -> parts.wording().stopped(about, what));
    }

    /** The one summary, for those who would hear of a run's success or failure. */
    public void backfillEnded(
            long projectId,
            String flow,
            long backfillId,
            boolean succeeded,
            String summary,
            Notifications notifications) {
        AlertKind kind = succeeded ? AlertKind.SUCCESS : AlertKind.FAILURE;
        raiseForFlow(
                projectId,
                flow,
                List.of(kind),
                notifications,
                project -> parts.wording().backfill(project, flow, backfillId, kind, summary));
    }

    @Override
    public void observe(LiveRun run, Change change) {
        if (!change.isNewStatus()) {
            return;
        }
        FirstFailures.News news = firstFailures.observe(run, change);
        if (news == FirstFailures.News.FAILING) {
            var failures = Failures.in(run.run());
            var audience = Audience.of(run, book).addFirstFailure(failures.addresses());
            raise(audience, () -> parts.wording().firstFailure(run, failures));
        } else if (change.node().isRoot() && change.after().status().isFinal()) {
            ended(run, news == FirstFailures.News.FAILED_AT_ONCE);
        } else if (change.before().status().isBad() && change.after().status() == Status.QUEUED) {
            raise(
                    Audience.of(run, book).add(AlertKind.RETRY),
                    () -> parts.wording().retry(run, change));
        }
    }

    private void ended(LiveRun run, boolean byItsFirstFailure) {
        var audience = Audience.of(run, book);
        if (run.status() == Status.SUCCEEDED) {
            raise(audience.add(AlertKind.SUCCESS), () -> parts.wording().success(run));
            return;
        }
        var failures = Failures.in(run.run());
        audience.add(AlertKind.FAILURE).fromFile(failures.addresses());
        if (byItsFirstFailure) {
            // One alert in place of two that would say the same.
            audience.add(AlertKind.FIRST_FAILURE);
        }
        raise(audience, () -> parts.wording().failure(run, failures));
    }

    @Override
    public void projectChanged(long project, Instant now) {
        projects.remove(project);
    }

    private void raiseForFlow(
            long projectId,
            String flow,
            List<AlertKind> kinds,
            Notifications given,
            Function<String, Message> message) {
        projects.computeIfAbsent(projectId, parts.catalog()::findProject).ifPresent(project -> {
            FlowPlan plan = Optional.ofNullable(project.version())
                    .flatMap(version -> parts.catalog()
                            .version(new VersionId(projectId, version))
                            .plan()
                            .flow(flow))
                    .orElse(null);
            var audience = Audience.of(projectId, plan, given, book);
            kinds.forEach(audience::add);
            raise(audience, () -> message.apply(project.name()));
        });
    }

    private void raise(Audience audience, Supplier<Message> wording) {
        List<Recipient> recipients = audience.recipients();
        if (recipients.isEmpty()) {
            return;
        }
        Message message = wording.get();
        term.write(AlertRecord.ALERTS, message.id(), AlertRecord.Row.of(audience.project(), message));
        var deliveries = new LinkedHashMap<String, Delivery>();
        for (int position = 0; position < recipients.size(); position++) {
            Recipient recipient = recipients.get(position);
            UUID delivery = book.knows(recipient)
                    ? deliveries
                            .computeIfAbsent(AlertCarrier.destinationOf(recipient), AlertCarrier::deliveryTo)
                            .key()
                    : null;
            term.write(
                    AlertRecord.RECEIPTS,
                    List.of(message.id(), position),
                    ReceiptRow.first(message, position, recipient, delivery));
        }
        deliveries.values().forEach(outbox::add);
    }
}
