package dev.sluice.scheduler.feed;

import dev.sluice.flow.engine.Change;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Wakes the leader's followers once for each stored batch that has changed a run. */
final class FeedAlarm implements Duty {
    @Component
    record Factory(List<Follower> followers) implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            followers.forEach(Follower::wake);
            return new FeedAlarm(term, followers);
        }
    }

    private final Term term;
    private final List<Follower> followers;
    private boolean isSet;

    private FeedAlarm(Term term, List<Follower> followers) {
        this.term = term;
        this.followers = followers;
    }

    @Override
    public void observe(LiveRun run, Change change) {
        if (!isSet) {
            isSet = true;
            term.afterCommit(this::ring);
        }
    }

    private void ring() {
        isSet = false;
        followers.forEach(Follower::wake);
    }
}
