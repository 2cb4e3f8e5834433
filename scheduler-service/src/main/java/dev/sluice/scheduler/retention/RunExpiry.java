package dev.sluice.scheduler.retention;

import dev.sluice.scheduler.history.RunStub;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Puts stubs in the place of runs. This is the loop's one part in retention, because only the loop knows of a resume that
 * is not stored yet.
 */
public final class RunExpiry implements Duty {
    /** A run that was resumed after its stub was made has another end, or none. */
    private static final String UNCHANGED = """
            lead, json_populate_recordset(null::run_stub, ?::json) stub
            where stub.ended_at = (select ended_at from run where id = stub.id)""";

    private static final List<Write> WRITES = List.of(
            new Write("delete from run where id = any (array(select stub.id from %s))".formatted(UNCHANGED)),
            new Write("insert into run_stub select stub.* from " + UNCHANGED),
            new Write("insert into run_remains select stub.id from " + UNCHANGED));

    @Component
    static final class Factory implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new RunExpiry(term);
        }
    }

    private final Term term;
    private final List<RunStub> proposed = new ArrayList<>();

    private RunExpiry(Term term) {
        this.term = term;
    }

    public void propose(List<RunStub> stubs) {
        proposed.addAll(stubs);
    }

    /** All of this turn's commands have been carried out by now. */
    @Override
    public void act(Instant now) {
        for (RunStub stub : proposed) {
            if (term.find(stub.id()).isEmpty()) {
                WRITES.forEach(write -> term.write(write, stub.id(), stub));
            }
        }
        proposed.clear();
    }
}
