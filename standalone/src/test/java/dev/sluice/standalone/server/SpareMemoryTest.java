package dev.sluice.standalone.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpareMemoryTest {
    @Test
    void aHeapThatHasGrownShrinksOnlyOnceItIsQuiet() throws IOException {
        Process jvm = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:+UseSerialGC",
                        "-XX:-ShrinkHeapInSteps",
                        "-Xms32m",
                        "-Xmx1g",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BusySpell.class.getName())
                .redirectError(Redirect.DISCARD)
                .start();

        List<Integer> mebibytes =
                jvm.inputReader().lines().map(Integer::valueOf).toList();

        assertThat(mebibytes).hasSize(2);
        assertThat(mebibytes.get(0)).as("right after the spell").isGreaterThan(100);
        assertThat(mebibytes.get(1)).as("after a quiet time").isLessThan(50);
    }

    static final class BusySpell {
        private BusySpell() {}

        public static void main(String[] args) {
            var spare = new SpareMemory();
            var work = new ArrayList<byte[]>();
            while (work.size() < 1000) {
                work.add(new byte[100_000]);
            }
            work.clear();
            for (int check = 0; check < 2; check++) {
                spare.check();
                System.out.println(Runtime.getRuntime().totalMemory() >> 20);
            }
        }
    }
}
