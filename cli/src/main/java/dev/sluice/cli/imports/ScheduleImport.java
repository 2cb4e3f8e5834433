package dev.sluice.cli.imports;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.sluice.cli.azkaban.AzkabanProject;
import dev.sluice.cli.azkaban.AzkabanSchedule;
import dev.sluice.cli.azkaban.Timetables;
import dev.sluice.cli.imports.Merge.Thing;
import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.imports.ImportedSchedule;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.admission.Policy;
import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.flow.timetable.TimingException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A project's schedules, and a note on each that the cut-over is to leave paused. */
final class ScheduleImport {
    private final Move move;
    private final AzkabanProject theirs;
    private final Upload upload;
    private final Merge merge;
    private final Notes notes;
    private final Findings findings;

    ScheduleImport(Move move, AzkabanProject theirs, Upload upload, Merge merge, Notes notes, Findings findings) {
        this.move = move;
        this.theirs = theirs;
        this.upload = upload;
        this.merge = merge;
        this.notes = notes;
        this.findings = findings;
    }

    /** Why the cut-over leaves it paused, if it does. */
    static @Nullable String whyIdle(Notes notes, ScheduleView schedule) {
        return notes.get(idle(schedule.flow(), schedule.name()));
    }

    static String title(String flow, String name) {
        return switch (name) {
            case FileSchedule.AZKABAN -> "The schedule of flow '%s'".formatted(flow);
            case FileSchedule.TRIGGER -> "The trigger of flow '%s'".formatted(flow);
            default -> "The schedule '%s' of flow '%s'".formatted(name, flow);
        };
    }

    void run(Timetables timetables, boolean projectExists) {
        List<ScheduleView> present = projectExists ? move.sluice().schedules(theirs.name()) : List.of();
        Map<String, ScheduleView> ours = byFlow(present, FileSchedule.AZKABAN);
        List<String> scheduled = timetables.flowsOf(theirs.name());
        for (String flow : scheduled) {
            findings.attempt(
                    title(flow, FileSchedule.AZKABAN) + ": ",
                    () -> timetables.read(theirs, flow).ifPresent(it -> bringOver(flow, it, ours.get(flow))));
        }
        // Removing it there is also the first step of a cut-over, so it must not be lost here.
        ours.values().stream()
                .filter(it -> !scheduled.contains(it.flow()) && merge.hasWritten(thing(it.flow())))
                .filter(it -> it.next() != null && whyIdle(notes, it) == null)
                .filter(it -> move.purpose() != Move.Purpose.CUT_OVER)
                .forEach(it -> findings.warn(
                        "%s is gone from Azkaban. The cut-over switches it on, unless you delete schedule %d here.",
                        title(it.flow(), it.name()), it.id()));
        Map<String, ScheduleView> triggers = byFlow(present, FileSchedule.TRIGGER);
        for (FlowPlan flow : upload.plans()) {
            for (FileSchedule schedule : flow.rules().schedules()) {
                String why = schedule.name().equals(FileSchedule.TRIGGER)
                        ? whyTriggerIsIdle(flow.id(), triggers.get(flow.id()))
                        : "Azkaban's API does not show whether it still runs there";
                setIdle(flow.id(), schedule.name(), why);
            }
        }
    }

    private void bringOver(String flow, AzkabanSchedule schedule, @Nullable ScheduleView ours) {
        Consumer<String> warnings = words -> findings.warn("%s: %s", title(flow, FileSchedule.AZKABAN), words);
        Graph graph = upload.graph(flow).orElse(null);
        if (graph == null) {
            warnings.accept("It is left out, because the project has no such flow.");
            return;
        }
        Instant now = Instant.now();
        ImportedSchedule wanted;
        try {
            wanted = schedule.translate(graph, move.zone(), now, warnings);
        } catch (TimingException.NeverDue over) {
            warnings.accept("It is left out, because it has no due time left.");
            return;
        }
        checkJobThreads(wanted.run(), warnings);
        setIdle(flow, FileSchedule.AZKABAN, schedule.hasEnded(move.zone(), now) ? "it had ended in Azkaban" : null);
        notes.save();

        Object state = state(wanted.timing(), wanted.run());
        Object present = ours == null ? null : state(ours.timing(), ours.run());
        boolean same = merge.offer(thing(flow), state, present, () -> save(flow, wanted, warnings));
        // Its owner may have come to Sluice since, or have got the right to it.
        boolean hasOtherOwner = ours != null
                && !ours.owner().equalsIgnoreCase(wanted.owner())
                && ours.owner()
                        .equals(requireNonNullElse(
                                notes.get(owner(flow)), move.sluice().caller()));
        if (same && hasOtherOwner && state.equals(present) && !move.dryRun()) {
            save(flow, wanted, warnings);
        }
    }

    private void save(String flow, ImportedSchedule schedule, Consumer<String> warnings) {
        String owner = move.sluice()
                .server()
                .put(Route.to("/imports/projects/{}/schedules", theirs.name()), schedule, ScheduleView.class)
                .owner();
        notes.set(owner(flow), owner);
        if (!owner.equalsIgnoreCase(schedule.owner())) {
            warnings.accept("It is owned by %s, because '%s' is no user here, or lacks SCHEDULE in the project."
                    .formatted(owner, schedule.owner()));
        }
    }

    private void checkJobThreads(RunRequest run, Consumer<String> warnings) {
        int limit = requireNonNullElse(move.jobThreads(), Move.USUAL_JOB_THREADS);
        int asked = NumberUtils.toInt(
                requireNonNullElse(run.parameters(), Map.<String, String>of()).get(Policy.JOB_THREADS));
        if (limit > 0 && asked > limit) {
            warnings.accept("It asks for %d jobs at once, and gets %d. If Azkaban allows it more, give --job-threads."
                    .formatted(asked, limit));
        }
    }

    /** Once it has been seen firing, a pause is taken for the first step of a cut-over. */
    private @Nullable String whyTriggerIsIdle(String flow, @Nullable ScheduleView ours) {
        String seenFiring = "firing " + flow;
        if (theirs.triggers().fires(flow)) {
            notes.set(seenFiring, "yes");
        }
        if (notes.get(seenFiring) == null) {
            return "it was not firing in Azkaban";
        }
        ZoneId zone = ours == null ? move.sluice().zone() : ours.zone();
        return zone.getRules().equals(move.zone().getRules())
                ? null
                : "it would fire by %s, and not by %s as in Azkaban. Set sluice.scheduler.zone, and upload it again"
                        .formatted(zone, move.zone());
    }

    private void setIdle(String flow, String name, @Nullable String why) {
        notes.set(idle(flow, name), why);
        if (why != null) {
            findings.warn("%s stays paused after the cut-over: %s.", title(flow, name), why);
        }
    }

    /** Whether its runs are confined follows from its owner. */
    private static Object state(Timing timing, RunRequest run) {
        return List.of(timing, run.asConfined());
    }

    private static Map<String, ScheduleView> byFlow(List<ScheduleView> schedules, String name) {
        return schedules.stream().filter(it -> it.name().equals(name)).collect(toMap(ScheduleView::flow, it -> it));
    }

    private static Thing thing(String flow) {
        return new Thing("schedule", "of flow '%s'".formatted(flow));
    }

    private static String idle(String flow, String name) {
        return "idle '%s' of %s".formatted(name, flow);
    }

    private static String owner(String flow) {
        return "owner of " + flow;
    }
}
