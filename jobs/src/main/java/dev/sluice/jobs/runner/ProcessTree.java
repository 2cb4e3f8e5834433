package dev.sluice.jobs.runner;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.sluice.jobs.runner.ProcessTable.Entry;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The processes of one attempt, as they are being ended: its wrapper, all that carry its marker or are in its group,
 * and their descendants.
 */
final class ProcessTree {
    /** Every command gets this variable, with a value that no other attempt on any runner has. */
    static final String MARKER = "SLUICE_ATTEMPT";

    private final ProcessId wrapper;
    private final String marker;
    private final Signals signals;
    private Set<ProcessId> known = Set.of();
    private final Set<ProcessId> asked = new HashSet<>();

    /** One look at the process table, which any number of trees share. */
    record Scan(
            Map<ProcessId, Entry> byId,
            Map<Long, List<Entry>> byParent,
            Map<Long, List<Entry>> byGroup,
            Map<String, List<Entry>> byMarker) {

        static Scan now() {
            List<Entry> all = ProcessTable.all();
            return new Scan(
                    all.stream().collect(toMap(Entry::id, entry -> entry, (one, same) -> one)),
                    all.stream().collect(groupingBy(Entry::parent)),
                    all.stream().collect(groupingBy(Entry::group)),
                    all.stream()
                            .collect(groupingBy(
                                    entry -> Objects.toString(ProcessTable.variable(entry.id(), MARKER), ""))));
        }

        private List<Entry> childrenOf(Entry process) {
            return byParent.getOrDefault(process.id().pid(), List.of());
        }
    }

    ProcessTree(ProcessId wrapper, String marker, Signals signals) {
        this.signals = signals;
        this.wrapper = wrapper;
        this.marker = marker;
    }

    /** Sends KILL to all members, or TERM to those that have not had it. False once there are none. */
    boolean signal(Scan scan, boolean forcibly) {
        Map<ProcessId, Entry> members = members(scan);
        known = members.keySet();
        if (forcibly) {
            signals.send(List.copyOf(known), true);
        } else {
            // What a process starts after its TERM is its way of cleaning up, and has until the grace time ends.
            List<Entry> cleaning = members.values().stream()
                    .filter(member -> asked.contains(member.id()))
                    .toList();
            Set<ProcessId> spared = withDescendants(cleaning, scan).keySet();
            List<ProcessId> due = members.values().stream()
                    .filter(member -> isTheJobs(member) && !spared.contains(member.id()))
                    .map(Entry::id)
                    .toList();
            asked.addAll(due);
            signals.send(due, false);
        }
        return !members.isEmpty();
    }

    /** The wrapper's own children are the launcher and the copier, which end by themselves after the job. */
    private boolean isTheJobs(Entry member) {
        return member.id().pid() != wrapper.pid() && member.parent() != wrapper.pid();
    }

    private Map<ProcessId, Entry> members(Scan scan) {
        var certain = new HashSet<>(scan.byMarker().getOrDefault(marker, List.of()));
        ProcessTable.find(wrapper).ifPresent(certain::add);
        signals.hiddenWith(marker).forEach(pid -> ProcessTable.find(pid).ifPresent(certain::add));
        known.stream().map(scan.byId()::get).filter(Objects::nonNull).forEach(certain::add);
        // A group's number can be reused once it is empty, so it counts only while a certain member is in it.
        if (certain.stream().anyMatch(member -> member.group() == wrapper.pid())) {
            certain.addAll(scan.byGroup().getOrDefault(wrapper.pid(), List.of()));
        }
        return withDescendants(certain, scan);
    }

    private static Map<ProcessId, Entry> withDescendants(Collection<Entry> roots, Scan scan) {
        var found = new HashMap<ProcessId, Entry>();
        var waiting = new ArrayDeque<>(roots);
        while (!waiting.isEmpty()) {
            Entry process = waiting.remove();
            if (found.put(process.id(), process) == null) {
                waiting.addAll(scan.childrenOf(process));
            }
        }
        return found;
    }
}
