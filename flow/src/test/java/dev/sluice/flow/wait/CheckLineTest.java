package dev.sluice.flow.wait;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CheckLineTest {
    private static final Instant NOW = Instant.EPOCH;

    private final CheckLine<Integer> line = new CheckLine<>();

    CheckLineTest() {
        IntStream.range(0, 1000).forEach(check -> line.add("busy", check));
    }

    @Test
    void groupsTakeTurns() {
        line.add("quiet", -1);

        assertThat(started(NOW)).containsExactly(0, -1, 1, 2);
    }

    @Test
    void checksThatHangLetOthersByUpToALimit() {
        List<Integer> counts = IntStream.range(0, 6)
                .mapToObj(round ->
                        started(NOW.plus(CheckLine.NEW_FOR.multipliedBy(round))).size())
                .toList();

        assertThat(counts).containsExactly(4, 4, 4, 4, 0, 0);
    }

    @Test
    void quickChecksAreLimitedEachSecond() {
        int count = 0;
        for (Integer check = line.next(NOW); check != null; check = line.next(NOW)) {
            line.remove("busy", check);
            count++;
        }

        assertThat(count).isEqualTo(CheckLine.MOST_EACH_SECOND);
        assertThat(line.next(NOW.plusSeconds(1))).isEqualTo(count);
    }

    private List<Integer> started(Instant now) {
        return Stream.generate(() -> line.next(now)).takeWhile(Objects::nonNull).toList();
    }
}
