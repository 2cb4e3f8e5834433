package dev.sluice.flow.parameter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.flow.plan.Param;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParametersTest {
    private static final List<Param> REGION =
            List.of(new Param("region", Param.Type.STRING, "eu", List.of("eu", "us"), null, null, null));

    private static Param of(Param.Type type) {
        return new Param("p", type, null, List.of(), BigDecimal.ZERO, BigDecimal.valueOf(1000), null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            STRING  | ' a '        | ' a '
            INTEGER | ' +0100 '    | 100
            NUMBER  | 1.50         | 1.5
            NUMBER  | 1e2          | 100
            BOOLEAN | Yes          | true
            DATE    | 2030/1/2     | 2030-01-02
            LIST    | 'a, b ,'     | ["a","b"]
            LIST    | ["a, b", 1]  | ["a, b","1"]
            """)
    void aValueIsSpelledOneWayHoweverItWasTyped(Param.Type type, String typed, String value) {
        assertThat(Parameters.valueOf(of(type), typed)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INTEGER | 1.5       | is not a whole number
            INTEGER | -1        | give at least 0
            NUMBER  | 1001      | give at most 1000
            NUMBER  | 1,5       | is not a number
            BOOLEAN | maybe     | neither true nor false
            DATE    | 1/2/2030  | could be confused
            LIST    | [a]       | is not a list
            """)
    void aValueThatDoesNotFitIsRefused(Param.Type type, String typed, String cause) {
        assertThatThrownBy(() -> Parameters.check(List.of(of(type)), Map.of("p", typed)))
                .hasMessageStartingWith("The parameter 'p' is not valid")
                .hasMessageContaining(cause);
    }

    @Test
    void aChoiceIsFoundInAnyLetterCase() {
        assertThat(Parameters.valuesOf(REGION, Map.of("region", "US ", "other", "x")))
                .isEqualTo(Map.of("region", "us"));
    }

    @Test
    void aSlipInANameIsRefusedButAnyOtherPropertyPasses() {
        assertThatThrownBy(() -> Parameters.check(REGION, Map.of("regoin", "us")))
                .hasMessageContaining("did you mean 'region'?");
        assertThatCode(() -> Parameters.check(REGION, Map.of("retries", "1"))).doesNotThrowAnyException();
    }
}
