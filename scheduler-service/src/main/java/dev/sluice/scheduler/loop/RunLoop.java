package dev.sluice.scheduler.loop;

import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.flow.fault.RunFault;
import dev.sluice.platform.messaging.Handler;
import dev.sluice.platform.messaging.Subscription;
import dev.sluice.platform.problem.Failures;
import dev.sluice.platform.trace.Traces;
import dev.sluice.scheduler.fleet.Fleet;
import dev.sluice.scheduler.lease.Lease;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Stands by until it gets the lease, leads until it loses it or cannot store a batch, and then stands by again. */
@Component
public final class RunLoop {
    private static final Logger log = LoggerFactory.getLogger(RunLoop.class);
    private static final Duration STANDBY_POLL = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

    private final Lease lease;
    private final Term.Parts parts;
    private final Recovery recovery;
    private final Clock clock;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile boolean needsEchoes;
    private volatile Inbox inbox = new Inbox();

    RunLoop(Lease lease, Term.Parts parts, Recovery recovery, Clock clock) {
        this.recovery = recovery;
        this.lease = lease;
        this.parts = parts;
        this.clock = clock;
        inbox.close();
    }

    public boolean isLeading() {
        return !inbox.isClosed();
    }

    /** Has the leader carry a command out, and returns its answer once that is stored. */
    public <T> T call(Command<T> command) {
        Traces traces = parts.traces();
        var call = new Call<>(traces == null ? command : RunTraces.carry(traces, command));
        inbox.addCall(call);
        return call.await();
    }

    /** Returns after {@link #stop}. */
    void run(String ownUrl) {
        try {
            do {
                try {
                    Lease.Grant grant = lease.acquire(ownUrl).orElse(null);
                    if (grant != null) {
                        lead(grant);
                    }
                } catch (DataAccessException e) {
                    log.warn(
                            "Standing by, as the database cannot be used: {}",
                            e.getMostSpecificCause().getMessage());
                } catch (RuntimeException | Error e) {
                    log.error("The run loop failed, and stands by for a moment", e);
                }
            } while (!stopped.await(STANDBY_POLL.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void stop() {
        stopped.countDown();
        inbox.close();
    }

    private void lead(Lease.Grant grant) throws InterruptedException {
        log.info("Leading, in epoch {}", grant.epoch());
        var mail = new Inbox();
        inbox = mail;
        // Reports are read from now on only. Executors repeat what was missed, and an old heartbeat would mislead.
        Subscription reports = parts.messages()
                .subscribe(Topic.REPORTS, Handler.of(mail::addReports, unreadable -> failTaskOf(unreadable, mail)));
        ScheduledExecutorService pulse = startPulse(grant.epoch(), mail);
        parts.metrics().leading(true);
        try {
            Lease.Grant stored = grant;
            while (stored != null && !serveTerm(stored, mail)) {
                stored = lease.reread(grant.epoch()).orElse(null);
            }
        } finally {
            mail.close();
            pulse.shutdown();
            reports.close();
            parts.metrics().leading(false);
        }
        lease.release(grant.epoch());
        log.info("No longer leading");
    }

    /** @return false if it failed, and another is to begin under the same lease, while callers wait */
    private boolean serveTerm(Lease.Grant grant, Inbox mail) throws InterruptedException {
        try {
            Term term = recovery.beginTerm(grant, clock.instant());
            try {
                while (!mail.isClosed() && stopped.getCount() > 0) {
                    turn(term, mail);
                    recovery.turnSucceeded();
                    needsEchoes = term.needsEchoes(clock.instant());
                }
            } finally {
                term.end();
            }
            return true;
        } catch (RuntimeException | StackOverflowError e) {
            if (!recovery.isWorthAnotherTerm(e)) {
                throw e;
            }
            log.error("The run loop failed, and starts again from what is stored", e);
            return false;
        }
    }

    private void turn(Term term, Inbox from) throws InterruptedException {
        Inbox.Mail postponed = recovery.nextMail();
        Inbox.Mail mail = postponed != null
                ? postponed
                : from.take(term.nextAlarm()
                        .map(alarm -> Duration.between(clock.instant(), alarm))
                        .filter(wait -> wait.compareTo(LONGEST_WAIT) < 0)
                        .orElse(LONGEST_WAIT));
        Instant now = clock.instant();
        term.blame().beginTurn();
        try {
            mail.reports().forEach(report -> take(term, report, now));
            mail.calls().forEach(call -> call.applyTo(term, now));
            if (term.commit(now, !mail.calls().isEmpty())) {
                mail.calls().forEach(Call::answer);
            } else {
                from.close();
            }
        } catch (RuntimeException | StackOverflowError e) {
            recovery.turnFailed(term.blame(), mail.calls(), e);
            throw e;
        } finally {
            mail.calls().forEach(Call::giveUp);
        }
    }

    private void take(Term term, Report report, Instant now) {
        try {
            term.take(report, now);
        } catch (RuntimeException e) {
            if (e instanceof RunFault || Failures.isOutage(e)) {
                throw e;
            }
            parts.metrics().setAside();
            log.error("Set aside a report of the kind {}", report.getClass().getSimpleName(), e);
            if (report instanceof Report.Ended end) {
                term.takeInstead(Report.Ended.setAside(end.task(), end.logLength(), now), now);
            }
        }
    }

    private void failTaskOf(JsonNode unreadable, Inbox mail) {
        if (unreadable.path("kind").asString("").equals(Report.Ended.class.getSimpleName())) {
            mail.addReports(List.of(Report.Ended.setAside(
                    unreadable.path("task").asLong(0),
                    unreadable.path("logLength").asLong(0),
                    clock.instant())));
        }
    }

    /** On a thread of its own, so that a long batch or a large take-over does not cost the lease. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task catches what it can throw, and ends with its executor.
    private ScheduledExecutorService startPulse(long epoch, Inbox mail) {
        var pulse = Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("scheduler-pulse-"));
        var echoes = new AtomicLong();
        Runnable beat = () -> {
            if (needsEchoes) {
                parts.messages().send(Topic.REPORTS, "leader", new Report.Echo(epoch, echoes.incrementAndGet()));
            }
            try {
                if (!lease.renew(epoch)) {
                    mail.close();
                }
            } catch (DataAccessException e) {
                mail.close();
            }
        };
        long interval = Fleet.ECHO_INTERVAL.toMillis();
        pulse.scheduleWithFixedDelay(beat, interval, interval, TimeUnit.MILLISECONDS);
        return pulse;
    }
}
