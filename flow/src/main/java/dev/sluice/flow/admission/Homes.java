package dev.sluice.flow.admission;

import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Where one run's jobs go. Those of one queue keep together on one executor, which is also that of the run's other
 * queues if it serves them. A run that is spread has no home, unless it asks for an executor.
 */
final class Homes {
    /** The run's jobs of one queue. */
    private static final class Stay {
        final String queue;
        final Set<String> types = new HashSet<>();

        @Nullable
        Home home;

        /**
         * Whether its home has files from before a resume, or files that a wait has seen. It waits for those, but goes on
         * without them if it must.
         */
        boolean prefersHome;

        int placed;

        Stay(String queue) {
            this.queue = queue;
        }

        boolean isTied() {
            return home != null && (home.used() || prefersHome || placed > 0);
        }

        boolean isOn(long executor) {
            return home != null && home.executor() == executor;
        }
    }

    private final Capacity capacity;
    private final boolean spread;
    private final @Nullable Long requested;
    private final Map<String, Stay> stays = new LinkedHashMap<>();

    Homes(Capacity capacity, boolean spread, @Nullable Long requested, Map<String, Home> stored) {
        this.capacity = capacity;
        this.spread = spread;
        this.requested = requested;
        stay(Demand.DEFAULT_QUEUE).home = requestedHome(Demand.DEFAULT_QUEUE);
        if (!spread) {
            stored.forEach((queue, home) -> stay(queue).home = home);
        }
    }

    Map<String, Home> byQueue() {
        var homes = new HashMap<String, Home>();
        for (Stay stay : stays.values()) {
            if (stay.home != null) {
                homes.put(stay.queue, stay.home);
            }
        }
        return homes;
    }

    /** Whether the jobs of this queue have to find the files of earlier ones. */
    boolean expectsFiles(String queue) {
        Home home = stay(queue).home;
        return home != null && hasFilesOn(home.executor());
    }

    /** Gives the executors on which it lives. */
    void forEachTie(LongConsumer executor) {
        for (Stay stay : stays.values()) {
            if (stay.home != null && stay.isTied()) {
                executor.accept(stay.home.executor());
            }
        }
    }

    /** For each job that the run has as it enters. */
    void enter(String queue, String type, NodeState job) {
        Stay stay = stay(queue);
        Home files = homeAfter(job);
        stay.prefersHome |= files != null && stay.isOn(files.executor());
        observeWait(queue, type, job);
        if (!job.status().isFinal() && job.status() != Status.DISABLED) {
            expect(queue, type);
        }
    }

    /** A home that has yet to be chosen should suit this job type too. */
    void expect(String queue, String type) {
        stay(queue).types.add(type);
    }

    /** @param step +1 for a job that is placed there, -1 for one that has left */
    void count(String queue, long executor, int step) {
        if (!spread) {
            stay(queue).placed += step;
        }
        if (step > 0) {
            settle(queue, executor);
        }
    }

    void settle(String queue, long executor) {
        if (!spread && stay(queue).home == null) {
            stay(queue).home = new Home(executor, false);
        }
    }

    /** For a job that has just left its executor. One that a person marks as done later has left nothing there. */
    void observeEnd(String queue, NodeState job) {
        Home files = spread ? null : homeAfter(job);
        if (files != null) {
            stay(queue).home = files;
        }
    }

    void observeWait(String queue, String type, NodeState node) {
        if (node.status() == Status.SUCCEEDED && type.equals(Node.WAIT)) {
            Stay stay = stay(queue);
            // Merely to ask for an executor must not tie a run to one that does not serve its queue.
            stay.prefersHome |=
                    stay.home != null && capacity.machine(stay.home.executor()).serves(queue);
        }
    }

    /** Where a job has left files for later ones. One that may fail has not, if it was lost or never began. */
    private static @Nullable Home homeAfter(NodeState job) {
        boolean finished = job.status() == Status.SUCCEEDED || (job.status().isGood() && job.exitCode() != null);
        Placement placement = job.placement();
        return finished && placement != null ? new Home(placement.executor(), true) : null;
    }

    /** A run is not tied to a silent or draining executor on which it has nothing. */
    void reconsider() {
        for (Stay stay : stays.values()) {
            if (stay.home != null
                    && !stay.isTied()
                    && !capacity.machine(stay.home.executor()).isOpenTo(stay.queue)) {
                stay.home = requestedHome(stay.queue);
            }
        }
    }

    boolean hasFilesOn(long executor) {
        return stays.values().stream().anyMatch(stay -> new Home(executor, true).equals(stay.home));
    }

    /** Whether a job of this queue goes there, or would. */
    boolean leadsTo(String queue, long executor) {
        Stay stay = stay(queue);
        return stay.home == null ? capacity.machine(executor).serves(queue) : stay.isOn(executor);
    }

    /** Lets the run go on without what it had there. */
    void forget(long executor) {
        for (Stay stay : stays.values()) {
            if (stay.isOn(executor)) {
                stay.home = new Home(executor, false);
                stay.prefersHome = false;
            }
        }
    }

    /** @param type the job's own, which matters only to a run that is spread: a home has to suit all its jobs */
    Route route(String queue, String type) {
        Stay stay = stay(queue);
        if (stay.home != null) {
            return routeTo(capacity.machine(stay.home.executor()), queue, stay.isTied());
        }
        List<Machine> able = capacity.ablest(queue, spread ? Set.of(type) : stay.types);
        for (Stay other : stays.values()) {
            Machine shared = other.home == null ? null : capacity.machine(other.home.executor());
            if (shared != null && able.contains(shared)) {
                return routeTo(shared, queue, other.isTied());
            }
        }
        return Route.among(able, queue);
    }

    /** Why its jobs that are at work may be getting nowhere. */
    Optional<String> silence() {
        for (Stay stay : stays.values()) {
            if (stay.placed > 0 && stay.home != null) {
                Route route = route(stay.queue, "");
                if (route.machines().isEmpty()) {
                    return Optional.of(route.obstacle());
                }
            }
        }
        return Optional.empty();
    }

    /** Jobs whose keys are equal have the same route. */
    String routeKey(String type) {
        return spread ? type : "";
    }

    private static Route routeTo(Machine home, String queue, boolean tied) {
        if (tied ? home.takesJobs() : home.isOpenTo(queue)) {
            return Route.to(home);
        }
        String why = !home.isAnswering()
                ? "is not answering or has no slots"
                : home.shortOfDisk
                        ? "is short of disk space"
                        : home.isDraining() ? "is draining" : "does not serve queue " + queue;
        return Route.none("its executor, number " + home.id + ", " + why);
    }

    private @Nullable Home requestedHome(String queue) {
        return requested != null && queue.equals(Demand.DEFAULT_QUEUE) && capacity.knows(requested)
                ? new Home(requested, false)
                : null;
    }

    private Stay stay(String queue) {
        return stays.computeIfAbsent(queue, Stay::new);
    }
}
