package dev.sluice.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockHttpServletRequest;

class TrustedProxiesTest {

    private final TrustedProxies proxies = new TrustedProxies(List.of("10.0.0.0/8", " ::1"));

    private HttpServletRequest from(String peer, String... headers) {
        var request = new MockHttpServletRequest("GET", "/status");
        request.setRemoteAddr(peer);
        for (int i = 0; i < headers.length; i += 2) {
            if (headers[i + 1] != null) {
                request.addHeader(headers[i], headers[i + 1]);
            }
        }
        return proxies.unwrap(request);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.9       | 192.0.2.1                      | 192.0.2.9
            10.0.0.1        | 192.0.2.1                      | 192.0.2.1
            10.0.0.1        | 10.9.9.9, 192.0.2.1, 10.0.0.2  | 192.0.2.1
            10.0.0.1        | 192.0.2.1:50123                | 192.0.2.1
            0:0:0:0:0:0:0:1 | [2001:db8::7]:50123            | 2001:db8::7
            10.0.0.1        | 192.0.2.1, 2001:db8::7         | 2001:db8::7
            10.0.0.1        | 192.0.2.1, unknown             | 10.0.0.1
            10.0.0.1        |                                | 10.0.0.1
            """)
    void theClientIsTheLastWhomATrustedProxyHeardFrom(String peer, String forwardedFor, String client) {
        assertThat(from(peer, "X-Forwarded-For", forwardedFor).getRemoteAddr()).isEqualTo(client);
    }

    @ParameterizedTest
    @CsvSource({
        "10.0.0.1, sluice.example, , , https://sluice.example/status",
        "10.0.0.1, sluice.example:8443, , , https://sluice.example:8443/status",
        "10.0.0.1, sluice.example, , 8443, https://sluice.example:8443/status",
        "10.0.0.1, inner:8081, sluice.example, , https://sluice.example/status",
        "192.0.2.9, inner:8081, sluice.example, 8443, http://inner:8081/status"
    })
    void theAddressIsTheOneThatTheClientUsed(String peer, String host, String forwardedHost, String port, String url) {
        HttpServletRequest request = from(
                peer,
                "Host",
                host,
                "X-Forwarded-Host",
                forwardedHost,
                "X-Forwarded-Port",
                port,
                "X-Forwarded-Proto",
                "https");

        assertThat(request.getRequestURL()).hasToString(url);
        assertThat(request.isSecure()).isEqualTo(url.startsWith("https"));
    }

    @Test
    void aProxyIsNamedByItsAddress() {
        assertThatThrownBy(() -> new TrustedProxies(List.of("nginx"))).hasMessageContaining("'nginx'");
    }
}
