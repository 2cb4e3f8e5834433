package dev.sluice.scheduler;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.web.client.RestClient;

/** Whichever index answers a search, it finds what reading every run would. */
class LongHistoryTest extends EventScenario {
    private static final Instant MIDDLE = Instant.parse("2090-02-15T00:00:00Z");
    private static final List<Filter> FILTERS = Stream.concat(
                    Stream.of("e", "z", "qz", "'\\", "%1$s", "对", "账 o'", "load", "ders 17", "no such", "n_o")
                            .map(LongHistoryTest::text),
                    Stream.of(
                            new Filter("flow", "load_orders", run -> run.flow().equals("load_orders")),
                            new Filter(
                                    "submittedBy",
                                    "etl",
                                    run -> run.submittedBy().equals("etl")),
                            new Filter(
                                    "submittedBy",
                                    "o'neil",
                                    run -> run.submittedBy().equals("o'neil")),
                            new Filter("status", "FAILED", run -> run.status() == Status.FAILED),
                            new Filter("origin", "BACKFILL", run -> run.origin().backfill() != null),
                            new Filter("backfill", "900001", run -> run.origin().backfill() != null),
                            new Filter("unfinished", "true", run -> run.endedAt() == null),
                            new Filter("from", MIDDLE, run -> !run.submittedAt().isBefore(MIDDLE)),
                            new Filter("to", MIDDLE, run -> run.submittedAt().isBefore(MIDDLE))))
            .toList();
    private static final Filter DATES =
            new Filter("dateTo", MIDDLE, run -> !run.logicalDate().isAfter(MIDDLE));

    private record Filter(String name, Object value, Predicate<RunRow> admits) {}

    private final Rows rows = SCHEDULER.bean(Rows.class);

    private static Filter text(String text) {
        return new Filter(
                "text",
                text,
                run -> Stream.of(run.flow(), run.label())
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(text)));
    }

    @AfterEach
    void deleteTheCopies() {
        rows.update("delete from run where project_id = ? and id > 1000000", projectId);
    }

    @Test
    void anyFiltersTogetherGiveTheRunsThatFitThemAllInOrder() {
        List<RunRow> all = fill();
        Identity reader = Identity.of("reader" + projectId);
        letRead(reader.name());
        var random = new Random(1);
        for (int round = 0; round < 120; round++) {
            var filters = new ArrayList<>(List.of(FILTERS.get(round % FILTERS.size())));
            Filter other = FILTERS.get(random.nextInt(FILTERS.size()));
            if (round >= 40 && !other.name().equals(filters.get(0).name())) {
                filters.add(other);
            }
            Comparator<RunRow> order = comparing(RunRow::id);
            if (round / FILTERS.size() % 2 == 1) {
                filters.add(DATES);
                order = comparing(RunRow::logicalDate).thenComparing(order);
            }
            List<Long> expected = all.stream()
                    .filter(run ->
                            filters.stream().allMatch(filter -> filter.admits().test(run)))
                    .sorted(order.reversed())
                    .map(RunRow::id)
                    .toList();
            assertFinds(
                    scheduler.as(reader), filters, expected, expected.isEmpty() ? 0 : random.nextInt(expected.size()));
        }
    }

    private static void assertFinds(RestClient api, List<Filter> filters, List<Long> expected, int place) {
        String query = filters.stream()
                .map(filter -> "%1$s={%1$s}".formatted(filter.name()))
                .collect(joining("&"));
        Object[] values = filters.stream().map(Filter::value).toArray();
        String paging = place % 2 == 0 ? "&skip=" + place : "&cursor=" + expected.get(place - 1);
        Page<RunView> page = api.get()
                .uri("/api/v1/runs?limit=20&" + query + paging, values)
                .retrieve()
                .body(new ParameterizedTypeReference<>() {});
        assertThat(page.items().stream().map(RunView::id))
                .as("%s %s", query + paging, List.of(values))
                .isEqualTo(expected.stream().skip(place).limit(20).toList());
        assertThat(api.get()
                        .uri("/api/v1/runs/count?" + query, values)
                        .retrieve()
                        .body(RunCount.class))
                .isEqualTo(new RunCount(expected.size()));
    }

    /** Their numbers span several of the index's stretches, and a few are far out of step with their times. */
    private List<RunRow> fill() {
        upload(NOTHING);
        long model = awaitStatus(submit(), Status.SUCCEEDED).id();
        rows.update("""
                insert into run
                select copy.* from run, generate_series(1, 6000) n,
                    lateral (select
                        timestamptz '2090-01-01Z' + interval '20 minutes' * case when n % 400 = 0 then 6000 - n else n end as at,
                        timestamptz '2090-01-01Z' + interval '1 day' * (n * 7 % 60) as date) times,
                    jsonb_populate_record(run, jsonb_build_object(
                        'id', 1000000 + 5 * n, 'submitted_at', at, 'logical_date', date,
                        'dates', dates::jsonb || jsonb_build_object('date', date),
                        'flow', case when n % 9 = 0 then 'report' else 'load_orders' end,
                        'label', case n % 101 when 1 then 'Ends in QZ' when 2 then '对账 o''\\ %1$s' else 'load_orders ' || n end,
                        'submitted_by', case when n % 17 = 0 then 'o''neil' else 'etl' end,
                        'status', case when n % 211 = 0 then 'PAUSED' when n % 7 = 0 then 'FAILED' else 'SUCCEEDED' end,
                        'ended_at', case when n % 211 <> 0 then at end,
                        'backfill_id', case when n % 5 = 0 then 900001 end,
                        'origin', case when n % 5 = 0 then '{"kind": "BACKFILL", "backfill": 900001}' else origin end)) copy
                where run.id = ?
                """, model);
        return rows.list(RunRow.class, "select * from run where project_id = ?", projectId);
    }
}
