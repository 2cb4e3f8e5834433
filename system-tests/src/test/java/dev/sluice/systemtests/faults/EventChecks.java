package dev.sluice.systemtests.faults;

import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.event.RunEvent;
import dev.sluice.contracts.event.RunEvent.RunChange;
import dev.sluice.flow.engine.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whether a consumer of the public topic is told the whole story of each run, in order. */
final class EventChecks {
    private EventChecks() {}

    /** A new topic is given the last day's events again, so each topic has to be in order by itself. */
    static Stream<String> gaps(Evidence evidence) {
        return Stream.concat(evidence.wipedTopics().stream(), Stream.of(evidence.topic()))
                .flatMap(EventChecks::gapsIn);
    }

    private static Stream<String> gapsIn(List<RunEvent> topic) {
        var reached = new HashMap<Long, Integer>();
        var byId = new HashMap<String, RunEvent>();
        var breaches = new ArrayList<String>();
        for (RunEvent event : topic) {
            RunChange change = event.data();
            int before = reached.getOrDefault(change.run(), 0);
            if (change.number() > before + 1) {
                breaches.add("event %s of run %s came after %s".formatted(change.number(), change.run(), before));
            } else if (change.number() <= before && !event.equals(byId.get(event.id()))) {
                breaches.add("event %s of run %s is no repeat, and came after %s"
                        .formatted(change.number(), change.run(), before));
            }
            reached.merge(change.run(), change.number(), Math::max);
            byId.put(event.id(), event);
        }
        return breaches.stream();
    }

    static Stream<String> unpublishedEnds(Evidence evidence) {
        Map<Long, Status> published = endsIn(evidence.topic());
        return evidence.runs().values().stream()
                .filter(run -> run.status().isFinal() && run.status() != published.get(run.id()))
                .map(run -> "run %s is %s, and its events end with %s"
                        .formatted(run.id(), run.status(), published.get(run.id())));
    }

    static Map<Long, Status> endsIn(List<RunEvent> topic) {
        return topic.stream()
                .map(RunEvent::data)
                .filter(change -> change.job() == null && change.status().isFinal())
                .collect(toMap(RunChange::run, RunChange::status, (first, repeat) -> repeat));
    }
}
