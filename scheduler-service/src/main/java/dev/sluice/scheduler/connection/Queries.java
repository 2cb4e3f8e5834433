package dev.sluice.scheduler.connection;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.secret.QueryRequest;
import dev.sluice.contracts.secret.QueryResult;
import dev.sluice.contracts.secret.QueryResult.QueryColumn;
import dev.sluice.platform.launch.SettingException;
import dev.sluice.platform.problem.ApiException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Holds an ad-hoc query to the limits, and translates between the API and the executor's task. */
@Component
final class Queries {
    private static final int USUAL_ROWS = 1000;
    private static final int LONGEST_SQL = 100_000;
    private static final Duration LONGEST_TIME = Duration.ofMinutes(5);

    private final int mostRows;
    private final int mostSeconds;

    Queries(
            @Value("${sluice.limits.query-rows:10000}") int mostRows,
            @Value("${sluice.limits.query-time:60s}") Duration mostTime) {
        if (mostTime.toSeconds() < 1 || mostTime.compareTo(LONGEST_TIME) > 0) {
            throw new SettingException("sluice.limits.query-time is out of range.", "Give a time from 1s to 5m.");
        }
        this.mostRows = mostRows;
        this.mostSeconds = (int) mostTime.toSeconds();
    }

    int secondsOf(QueryRequest request) {
        return within("timeoutSeconds", request.timeoutSeconds(), mostSeconds, mostSeconds, "query-time");
    }

    Map<String, String> taskOf(String connection, QueryRequest request) {
        if (request.sql().isBlank() || request.sql().length() > LONGEST_SQL) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "sql must have from 1 to %d characters.".formatted(LONGEST_SQL));
        }
        int rows = within("maxRows", request.maxRows(), Math.min(USUAL_ROWS, mostRows), mostRows, "query-rows");
        return Map.of(
                "connection", connection,
                "sql", request.sql(),
                "maxRows", Integer.toString(rows),
                "timeoutSeconds", Integer.toString(secondsOf(request)));
    }

    QueryResult resultOf(Map<String, String> outputs) {
        List<List<String>> table = JsonMapper.shared().readValue(outputs.get("table"), new TypeReference<>() {});
        List<QueryColumn> columns = IntStream.range(0, table.get(0).size())
                .mapToObj(i -> new QueryColumn(table.get(0).get(i), table.get(1).get(i)))
                .toList();
        return new QueryResult(
                columns,
                table.subList(2, table.size()),
                Boolean.parseBoolean(outputs.get("truncated")),
                NumberUtils.toLong(outputs.get("millis")));
    }

    private static int within(String field, @Nullable Integer asked, int usual, int most, String setting) {
        if (asked != null && (asked < 1 || asked > most)) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "%s must be from 1 to %d (sluice.limits.%s), but is %d.".formatted(field, most, setting, asked));
        }
        return asked == null ? usual : asked;
    }
}
