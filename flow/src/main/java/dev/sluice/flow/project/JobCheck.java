package dev.sluice.flow.project;

import dev.sluice.flow.plan.Node;
import dev.sluice.flow.project.JobCallback.When;
import dev.sluice.flow.project.Problem.Severity;
import dev.sluice.flow.wait.Awaited;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the keys that any job may have. */
final class JobCheck {
    private static final Pattern NUMBER_OR_COMPUTED = Pattern.compile("[-+]?\\d{1,18}|\\d*+\\$[{(].*");
    private static final Pattern DECIMAL_OR_COMPUTED =
            Pattern.compile(NUMBER_OR_COMPUTED.pattern() + "|[-+]?\\d{1,18}\\.\\d{1,18}");
    private static final Pattern CALLBACK_URL_KEY =
            Pattern.compile("job\\.notification\\.(started|success|failure|completed)\\.\\d+\\.url");
    private static final Pattern HTTP_OR_COMPUTED = Pattern.compile("(?i)https?://|\\$\\{");
    private static final Pattern HEAP = Pattern.compile("(\\d{1,30})([KMGT]?)B?");

    private final ProjectDraft project;
    private final Set<String> jobTypes;
    private final Limits limits;
    private final Problems problems;
    private final Set<String> unknownTypes = new HashSet<>();

    JobCheck(ProjectDraft project, Set<String> jobTypes, Limits limits, Problems problems) {
        this.project = project;
        this.jobTypes = jobTypes;
        this.limits = limits;
        this.problems = problems;
    }

    void check(NodeDraft job) {
        checkType(job.type);
        checkNumber(job, "retries", "retries=3");
        checkNumber(job, "retry.backoff", "retry.backoff=60000 for a minute");
        checkNumber(job, "retry.backoff.max", "retry.backoff.max=3600000 for an hour");
        checkNumber(job, "retry.backoff.factor", DECIMAL_OR_COMPUTED, "a number", "retry.backoff.factor=1.5");
        checkHeap(job, "Xms", limits.initialHeapBytes());
        checkHeap(job, "Xmx", limits.heapBytes());
        Map<String, Text> callbackKeys = job.scope.startingWith(JobCallback.PREFIX);
        if (!callbackKeys.isEmpty()) {
            callbackKeys.forEach(this::checkCallbackUrl);
            for (When when : When.values()) {
                checkCallbacks(job, when);
            }
        }
    }

    private void checkType(Text type) {
        String name = type.value();
        if (!name.isEmpty() && !name.equals(Node.WAIT) && !jobTypes.contains(name) && unknownTypes.add(name)) {
            problems.warn(
                    type,
                    "there is no job type '%s', so every job of that type will fail".formatted(name),
                    problems.suggest(
                            name,
                            jobTypes,
                            "install its plug-in, or use one of " + Awaited.Check.nodeTypesAmong(jobTypes)));
        }
    }

    private void checkNumber(NodeDraft job, String key, String example) {
        checkNumber(job, key, NUMBER_OR_COMPUTED, "a whole number", example);
    }

    private void checkNumber(NodeDraft job, String key, Pattern form, String kind, String example) {
        job.scope
                .word(key)
                .filter(text -> !form.matcher(text.value()).matches())
                .ifPresent(text -> problems.warn(
                        text,
                        "%s is '%s', which is not %s".formatted(key, text.value(), kind),
                        "use digits only, such as " + example));
    }

    private void checkHeap(NodeDraft job, String key, long limit) {
        job.scope.word(key).ifPresent(text -> {
            Matcher size = HEAP.matcher(text.value().toUpperCase(Locale.ROOT));
            if (size.matches()) {
                int shift = size.group(2).isEmpty() ? 0 : 10 * ("KMGT".indexOf(size.group(2)) + 1);
                if (new BigInteger(size.group(1)).shiftLeft(shift).compareTo(BigInteger.valueOf(limit)) > 0) {
                    refuse(
                            job,
                            key,
                            "%s is more than the limit of %s".formatted(key, Limits.size(limit)),
                            "lower it, or raise the server's sluice.limits.job-" + key.toLowerCase(Locale.ROOT));
                }
            }
        });
    }

    private void checkCallbackUrl(String key, Text url) {
        if (!key.endsWith(".url") || url.value().isBlank()) {
            return;
        }
        if (!CALLBACK_URL_KEY.matcher(key).matches()) {
            problems.warn(
                    url,
                    "this callback is never sent",
                    "name it job.notification.WHEN.1.url, where WHEN is started, success, failure or completed");
        } else if (!HTTP_OR_COMPUTED.matcher(url.value().strip()).lookingAt()) {
            problems.warn(url, "this callback is never sent", "start its URL with http:// or https://");
        }
    }

    private void checkCallbacks(NodeDraft job, When when) {
        refuse(job, when.key(0) + ".url", "callbacks are numbered from 1", "use " + when.key(1) + ".url");
        List<JobCallback> callbacks =
                JobCallback.at(when, key -> job.scope.find(key).map(Text::value).orElse(null));
        for (JobCallback callback : callbacks) {
            String method = callback.key() + ".method";
            String body = callback.key() + ".body";
            if (!callback.method().equals("POST")) {
                if (!callback.method().equals("GET")) {
                    refuse(job, method, "a callback cannot use '%s'".formatted(callback.method()), "use GET or POST");
                }
            } else if (callback.body().isEmpty()) {
                refuse(job, method, "a POST callback has no body", "add " + body);
            } else if (callback.body().length() > JobCallback.LONGEST_BODY) {
                refuse(job, body, "the body is longer than " + JobCallback.LONGEST_BODY + " characters", "shorten it");
            }
        }
        for (int number = callbacks.size() + 1; number <= JobCallback.MOST_PER_MOMENT + 1; number++) {
            job.scope
                    .word(when.key(number) + ".url")
                    .ifPresent(url -> problems.warn(
                            url,
                            "this callback is never sent",
                            "number callbacks from 1 to " + JobCallback.MOST_PER_MOMENT + " with no gap"));
        }
    }

    /**
     * Reports the key if the job has it. Azkaban does not look at what a Flow 2.0 job inherits, so that gets no more than
     * a warning.
     */
    private void refuse(NodeDraft job, String key, String what, String fix) {
        boolean lenient = project.flow2 && !job.scope.own().containsKey(key);
        job.scope.find(key).ifPresent(at -> problems.add(lenient ? Severity.WARNING : Severity.ERROR, at, what, fix));
    }
}
