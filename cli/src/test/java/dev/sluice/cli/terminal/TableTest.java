package dev.sluice.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.Status;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableTest {
    private final StringWriter out = new StringWriter();
    private final Terminal terminal =
            new Terminal(Map.of(), InputStream.nullInputStream(), out, new PrintWriter(out), null);

    @Test
    void columnsLineUpWhateverTheScript() {
        new Table("NAME", "STATUS")
                .row("加载", Status.FAILED)
                .row("cafe\u0301s", true)
                .row(null, List.of(1, 2))
                .print(terminal);

        assertThat(out).hasToString("NAME   STATUS\n加载   FAILED\ncafe\u0301s  yes\n-      1, 2\n");
    }

    @Test
    void noControlCharacterGetsThrough() {
        new Table()
                .fact("Label", "a\u001b[2J\u009b\u202e\rb\nc")
                .fact("Empty", List.of())
                .print(terminal);

        assertThat(out).hasToString("Label:  a\\u001b[2J\\u009b\\u202e\\u000db c\n");
    }

    @Test
    void timesAndSpansAreShort() {
        Instant noon = LocalDate.of(2026, 1, 31)
                .atTime(12, 0)
                .atZone(ZoneId.systemDefault())
                .toInstant();

        assertThat(Cells.of(List.of(noon, noon.plusMillis(1500))))
                .isEqualTo("2026-01-31 12:00:00, 2026-01-31 12:00:01");
        assertThat(Cells.of(List.of(Duration.ofMillis(1250), Duration.ofSeconds(61), Duration.ofMinutes(1501))))
                .isEqualTo("1.2s, 1m1s, 25h1m");
    }
}
