package dev.sluice.flow.secret;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgres://etl:p@ss/w0rd+9%@db:5432/sales                | p@ss/w0rd+9%
            redis://:hunter2@cache                                   | hunter2
            https://ghp_abcdef@git.example.org/a.git                 | ghp_abcdef
            jdbc:postgresql://db/sales?user=etl&Password=hunter2&a=b | hunter2
            jdbc:sqlserver://db:1433;user=a@b;password={x;y z}       | x;y z
            jdbc:oracle:thin:scott/tiger@//db:1521/orcl              | tiger
            host=db password='two words' user=etl                    | two words
            https://hooks.example.org/send?access_token=abc123       | abc123
            Bearer abcdefghijklmnop                                  | abcdefghijklmnop
            """)
    void findsAPasswordInAText(String text, String password) {
        assertThat(Passwords.in(text)).contains(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:sqlserver://db:1433;user=ana@example.org",
                "https://example.org:8443/users/ana@example.org?bypass=true",
                "http://[::1]:80/a@b",
                "ssh://git@example.org/a.git",
                "jdbc:oracle:thin:@//db:1521/orcl",
                "Basic plan"
            })
    void leavesATextThatHasNone(String text) {
        assertThat(Passwords.in(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Password, true",
        "property.sslpassword, true",
        "privateKey, true",
        "header.X-Api-Key, true",
        "header.Authorization, true",
        "hostKey, false",
        "tokenUrl, false",
        "header.Accept, false"
    })
    void knowsASecretSettingByItsName(String key, boolean secret) {
        assertThat(Passwords.isSecret(key, "x")).isEqualTo(secret);
    }
}
