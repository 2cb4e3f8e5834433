package dev.sluice.contracts.backfill;

import dev.sluice.contracts.access.InProject;
import dev.sluice.contracts.run.RunRequest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code POST /api/v1/backfills} (optional Idempotency-Key) begins a backfill and gives a {@link BackfillView}. {@code
 * POST /api/v1/backfills/preview} makes the same checks, starts nothing, and gives a {@link BackfillPreview}.
 *
 * <p>Errors: SCHEDULE_NOT_FOUND, INVALID_TIMING, DATE_NOT_USED, TOO_LARGE, CONFLICT (an unfinished backfill has some of
 * the same dates), and those of {@code POST /api/v1/runs}.
 *
 * @param run names the project and the flow. Its options are laid over the schedule's, but only its own deadlines and
 *     recipients apply to each run. Its {@code maxActiveRuns} is the backfill's. It has no {@code date} or {@code overlap}.
 * @param from the first logical date, in the schedule's zone
 * @param to the last logical date; a plain date means that whole day
 * @param schedule its name; needed if the flow has several
 * @param reverse whether the newest date goes first
 * @param only paths of the jobs or embedded flows to run; by default all
 * @param downstream whether what depends on those runs too
 * @param force whether to go ahead though the flow shows no use of the date
 * @param summaryTo who gets the summary, besides those who hear of the schedule's runs
 */
public record BackfillRequest(
        RunRequest run,
        String from,
        String to,
        @Nullable String schedule,
        @Nullable Reprocess reprocess,
        boolean reverse,
        @Nullable List<String> only,
        boolean downstream,
        boolean force,
        @Nullable List<String> summaryTo)
        implements InProject {

    /** Which dates get a new run though they have had one. A date with an unfinished run never does. */
    public enum Reprocess {
        /** The default. */
        NONE,
        FAILED,
        ALL
    }

    @Override
    public Reprocess reprocess() {
        return Objects.requireNonNullElse(reprocess, Reprocess.NONE);
    }

    @Override
    public List<String> only() {
        return Objects.requireNonNullElse(only, List.of());
    }

    @Override
    public List<String> summaryTo() {
        return Objects.requireNonNullElse(summaryTo, List.of());
    }

    @Override
    public String project() {
        return run.project();
    }
}
