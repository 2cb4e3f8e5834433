package dev.sluice.jobs.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "it's \"p@ss/wörd\"=9",
                "it%27s+%22p%40ss%2Fw%C3%B6rd%22%3D9",
                "it%27s%20%22p%40ss/w%C3%B6rd%22%3D9",
                "it's%20%22p%40ss%2Fw%C3%B6rd%22%3D9",
                "it%27s%20%22p%40ss%2fw%c3%b6rd%22%3d9",
                "it's \\\"p@ss/wörd\\\"=9",
                "it's \\\"p@ss/w\\u00f6rd\\\"=9",
                "it's \\\"p@ss\\/w\\u00F6rd\\\"=9",
                "it'\\''s \"p@ss/wörd\"=9",
                "it's \"p@ss/w\\u00F6rd\"\\=9",
                "aXQncyAicEBzcy93w7ZyZCI9OQ=="
            })
    void hidesEachUsualEncoding(String form) {
        assertThat(Mask.of(Set.of("it's \"p@ss/wörd\"=9\n")).text("<" + form + ">"))
                .isEqualTo("<***>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a:", "bo:", "ana:"})
    void hidesAPasswordInsideLongerBase64(String user) {
        String header = Base64.getEncoder().encodeToString((user + "correct horse battery").getBytes(UTF_8));

        assertThat(Mask.of(Set.of("correct horse battery")).text(header)).matches(".{3,6}\\*\\*\\*.{0,3}");
    }

    @Test
    void hidesEachLineOfAKeyButNotALoneBrace() {
        Mask mask = Mask.of(Set.of("{\r\n  first line\r\n  second line\r\n}"));

        assertThat(mask.text("{second line} and first line")).isEqualTo("{***} and ***");
    }

    @Test
    void hidesThePasswordOfAUrlOnItsOwnToo() {
        Mask mask = Mask.of(Set.of("jdbc:postgresql://db/sales?user=etl&password=p%40ssword"));

        assertThat(mask.text("etl may not use p@ssword or p%40ssword")).isEqualTo("etl may not use *** or ***");
    }

    @Test
    void aBlankSecretHidesNothing() {
        assertThat(Mask.of(Set.of("", " \n")).text("a b\n")).isEqualTo("a b\n");
    }

    @Test
    void overlappingSecretsAreHiddenWholeAndAJudgedByteNeverChanges() {
        var random = new Random(7);
        for (int round = 0; round < 300; round++) {
            List<String> secrets = Stream.generate(() -> word(random, 2 + random.nextInt(5)))
                    .limit(3)
                    .toList();
            String text = word(random, 40);
            char[] expected = text.toCharArray();
            for (String secret : secrets) {
                for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
                    Arrays.fill(expected, at, at + secret.length(), '*');
                }
            }
            Mask mask = Mask.of(Set.copyOf(secrets));
            for (int printed = 0; printed <= text.length(); printed++) {
                byte[] bytes = text.substring(0, printed).getBytes(UTF_8);
                int judged = printed == text.length() ? printed : printed - mask.undecided(bytes);
                mask.overwrite(bytes);

                assertThat(new String(bytes, 0, judged, UTF_8)).isEqualTo(new String(expected, 0, judged));
            }
        }
    }

    private static String word(Random random, int length) {
        return random.ints(length, 'a', 'c').mapToObj(Character::toString).collect(Collectors.joining());
    }
}
