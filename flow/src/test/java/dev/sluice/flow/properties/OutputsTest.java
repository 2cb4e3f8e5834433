package dev.sluice.flow.properties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputsTest {

    private static Outputs parse(String text) {
        return Outputs.parse(text.getBytes(UTF_8));
    }

    @Test
    void valuesBecomeText() {
        var outputs =
                parse("\uFEFF{\"n\": 42, \"d\": 1.10, \"b\": true, \"l\": [1, \"é\", null], \"o\": {\"a\": {}}}\r\n");

        assertThat(outputs)
                .isEqualTo(new Outputs(
                        Map.of(
                                "n",
                                "42",
                                "d",
                                "1.1",
                                "b",
                                "true",
                                "l",
                                "[1, é, null]",
                                "l.json",
                                "[1,\"é\",null]",
                                "o",
                                "{a={}}",
                                "o.json",
                                "{\"a\":{}}"),
                        null));
    }

    @Test
    void aBlankFileHoldsNoOutputs() {
        assertThat(parse(" \n")).isEqualTo(new Outputs(Map.of(), null));
    }

    @Test
    void nulAndLoneSurrogatesAreReplaced() {
        assertThat(parse("{\"k\\u0000\":\"x\\u0000y\",\"s\":\"\\ud800\",\"pair\":\"\\ud83d\\ude00\"}")
                        .values())
                .isEqualTo(Map.of("k\uFFFD", "x\uFFFDy", "s", "\uFFFD", "pair", Character.toString(0x1F600)));
    }

    @Test
    void aValueOfAMebibyteIsKeptWhole() {
        String value = "x".repeat(1 << 20);

        assertThat(parse("{\"k\":\"" + value + "\"}").values()).containsEntry("k", value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k=v                 | not valid JSON
            {"a": [1            | not valid JSON
            [1]                 | not a JSON object
            {"a": 1, "b": null} | value of 'b' is null
            """)
    void aMalformedFileIsReported(String text, String reason) {
        assertThat(parse(text).values()).isEmpty();
        assertThat(parse(text).problem()).contains(reason, "Fix:");
    }

    @Test
    void endlessNestingIsReported() {
        assertThat(parse("{\"a\":" + "[".repeat(100_000)).problem()).contains("nesting depth");
    }

    @Test
    void onlyTheFirstObjectCounts() {
        var outputs = parse("{\"a\": 1}\n{\"b\": 2}");

        assertThat(outputs.values()).isEqualTo(Map.of("a", "1"));
        assertThat(outputs.problem()).contains("follows the first JSON object");
    }
}
