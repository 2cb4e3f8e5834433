package dev.sluice.platform.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecentlyUsedTest {
    private final RecentlyUsed<String, String> cache = new RecentlyUsed<>(10, String::length, Duration.ofHours(1));

    @Test
    void aNewcomerTakesThePlaceOfWhatWasUsedLongestAgoHoweverOften() {
        loadsFor(Collections.nCopies(100, "often"));
        loadsFor(List.of("once"));

        assertThat(loadsFor(List.of("newly", "newly", "once"))).containsExactly("newly");
        assertThat(loadsFor(List.of("often"))).containsExactly("often");
    }

    @Test
    void whatIsLargerThanAllTheRoomIsKeptAlone() {
        assertThat(loadsFor(List.of("a", "larger than ten", "larger than ten", "a")))
                .containsExactly("a", "larger than ten", "a");
    }

    private List<String> loadsFor(List<String> keys) {
        var loaded = new ArrayList<String>();
        keys.forEach(key -> cache.get(key, absent -> {
            loaded.add(absent);
            return absent;
        }));
        return loaded;
    }
}
