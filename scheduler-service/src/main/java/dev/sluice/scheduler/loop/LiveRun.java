package dev.sluice.scheduler.loop;

import dev.sluice.contracts.execution.Workspace;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.admission.Job;
import dev.sluice.flow.admission.Ticket;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.Status;
import dev.sluice.scheduler.catalog.Version;
import dev.sluice.scheduler.history.EventRow;
import dev.sluice.scheduler.history.RunRow;
import java.time.Instant;

/** An unfinished run in the leader's memory. */
public final class LiveRun {
    private final Ticket ticket;
    private final String digest;
    private final boolean mayProxy;
    private RunRow row;
    private boolean newlyConfined;
    private EventRow.Position lastEvent;

    LiveRun(RunRow row, Ticket ticket, Version version, EventRow.Position lastEvent) {
        this.row = row;
        this.ticket = ticket;
        this.digest = version.upload().digest();
        this.mayProxy = version.namesProxyUser() || RunRights.namesProxyUser(row.options());
        this.lastEvent = lastEvent;
    }

    public long id() {
        return row.id();
    }

    /** To be read. Events go through {@link Term#tell}. */
    public Run run() {
        return ticket.run();
    }

    public Status status() {
        return ticket.run().status();
    }

    /** As of the last change that has been decided. */
    public RunView view() {
        return row.view();
    }

    Ticket ticket() {
        return ticket;
    }

    public RunRow row() {
        return row;
    }

    Workspace workspaceOf(Job job) {
        return new Workspace(row.id(), row.uuid(), row.projectId(), row.version(), digest, job.expectsFiles());
    }

    /** For when something that a non-admin has said enters the run. That is stored with the run's next change. */
    public void confine() {
        if (!row.options().confined()) {
            row = row.resumed(row.version(), row.options().asConfined(), row.enteredAt());
            newlyConfined = true;
        }
    }

    boolean mayProxy() {
        return mayProxy;
    }

    /** Whether its row has to be written though its root is as it was. */
    boolean isRowStale() {
        return newlyConfined || !ticket.homes().equals(row.homes());
    }

    RunRow updateRow(Instant now) {
        newlyConfined = false;
        row = row.with(ticket.run().state(ticket.run().graph().root()), ticket.homes(), now);
        return row;
    }

    EventRow nextEvent(Change change) {
        var event = EventRow.of(row.id(), lastEvent, change);
        lastEvent = event.position();
        return event;
    }
}
