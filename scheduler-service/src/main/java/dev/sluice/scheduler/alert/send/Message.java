package dev.sluice.scheduler.alert.send;

import dev.sluice.contracts.alert.About;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An alert as it is sent. Its components are the JSON of a plain webhook. Any of its text may come from users and jobs.
 *
 * @param kind an {@code AlertKind}, or {@code TEST}
 * @param about null in a test
 * @param log the last lines that the job wrote
 */
public record Message(
        UUID id,
        String kind,
        Instant raisedAt,
        String subject,
        @Nullable String reason,
        @Nullable About about,
        @Nullable String link,
        @Nullable String log) {

    // Together with the log's own limit, these keep a message within the 20 KB that the chats take.
    private static final int LONGEST_LINE = 300;
    private static final int LONGEST_REASON = 1000;

    private static final Pattern LINE_BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    public Message {
        subject = oneLine(subject, LONGEST_LINE);
        reason = reason == null ? null : oneLine(reason, LONGEST_REASON);
    }

    public Message withLog(@Nullable String lines) {
        return new Message(id, kind, raisedAt, subject, reason, about, link, lines);
    }

    /** All but the subject and the link, as plain text. */
    String details() {
        var lines = new ArrayList<String>();
        if (about != null) {
            facts(about).forEach((name, value) -> {
                if (value != null && !value.toString().isEmpty()) {
                    lines.add(oneLine(name + ": " + value, LONGEST_LINE));
                }
            });
        }
        if (reason != null) {
            lines.add("Reason: " + reason);
        }
        lines.add("Time: " + raisedAt.truncatedTo(ChronoUnit.SECONDS));
        if (log != null) {
            lines.add("\nEnd of the log:\n" + log);
        }
        return String.join("\n", lines);
    }

    String detailsAndLink() {
        return link == null ? details() : details() + "\n\n" + link;
    }

    private static Map<String, @Nullable Object> facts(About about) {
        var facts = new LinkedHashMap<String, @Nullable Object>();
        facts.put("Project", about.project());
        facts.put("Flow", about.flow());
        facts.put("Schedule", about.schedule());
        facts.put("Backfill", about.backfill());
        About.Run run = about.run();
        if (run != null) {
            facts.put("Run", run.id());
            facts.put("Label", run.label());
            facts.put("Date", run.date());
        }
        About.Job job = about.job();
        if (job != null) {
            facts.put("Job", job.attempt() == 0 ? job.path() : job.path() + " (retry " + job.attempt() + ")");
            facts.put("Owner", job.owner());
            facts.put("Also failed", String.join(", ", job.alsoFailed()));
        }
        return facts;
    }

    private static String oneLine(String text, int longest) {
        return LINE_BREAKS.matcher(StringUtils.abbreviate(text, longest)).replaceAll(" ");
    }
}
