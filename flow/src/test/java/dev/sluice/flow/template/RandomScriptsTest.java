package dev.sluice.flow.template;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.template.SqlScript.Dialect;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An upload may hold anything, so the readers have to get through text that is no script at all. */
class RandomScriptsTest {
    private static final List<String> PIECES = List.of(
            "${v}",
            "${a:b|default=",
            "${v|",
            "${",
            "}",
            "$(",
            "$((",
            "(",
            ")",
            "[[ ",
            "]]",
            " -eq ",
            "[",
            "'",
            "\"",
            "`",
            "\\",
            "\n",
            " ",
            "<<A",
            "<<'A'",
            "\nA\n",
            "#",
            "case x in ",
            " esac",
            "$$",
            ":v",
            ";",
            "--",
            "/*",
            "*/",
            "?",
            "E'",
            "'''",
            "$");

    private static void readInEveryLanguage(String text) {
        assertInPlace(text, BashScript.read(text, any -> true).spots());
        assertInPlace(text, BashScript.read(text, any -> false).spots());
        assertInPlace(text, PythonCode.spotsIn(text, any -> true));
        for (Dialect dialect : Dialect.values()) {
            SqlScript.read(text, dialect, true, any -> true).forEach(it -> assertInPlace(it.text(), it.spots()));
        }
    }

    private static void assertInPlace(String text, List<Spot> spots) {
        assertThat(Spot.fill(text, spots, spot -> spot.reference().text())).isEqualTo(text);
    }

    @Test
    void everySpotIsWhereItsReferenceStands() {
        var random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            readInEveryLanguage(
                    random.ints(20, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"${v|", "\"$(", "$(cat <<A\n"})
    void whatIsOpenedOverAndOverDoesNotOverflowTheStack(String opening) {
        readInEveryLanguage(opening.repeat(50_000));
    }
}
