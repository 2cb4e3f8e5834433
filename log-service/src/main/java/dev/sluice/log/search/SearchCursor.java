package dev.sluice.log.search;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.log.LoggedAttempt;
import dev.sluice.platform.problem.ApiException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a search goes on.
 *
 * @param log the scheduler's cursor; empty at the start
 */
record SearchCursor(String log, long offset) {
    private static final Pattern FORM = Pattern.compile("(\\d+-\\d+)-(\\d{1,18})");

    static SearchCursor parse(@Nullable String text) {
        if (StringUtils.isEmpty(text)) {
            return new SearchCursor("", 0);
        }
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'cursor' must be the 'next' of the page before.");
        }
        return new SearchCursor(parts.group(1), Long.parseLong(parts.group(2)));
    }

    long offsetIn(LoggedAttempt attempt) {
        return attempt.cursor().equals(log) ? offset : 0;
    }

    @Override
    public String toString() {
        return log + "-" + offset;
    }
}
