package dev.sluice.platform.metrics;

import static dev.sluice.platform.sample.Sample.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.platform.sample.Sample;
import org.junit.jupiter.api.Test;

class RequestTimesTest {
    private static final String COUNT =
            "http_server_requests_seconds_count{method=\"GET\",outcome=\"%s\",service=\"sample-service\",status=\"%d\",uri=\"%s\"}";

    private final Sample service = Sample.shared();

    @Test
    void requestsAreCountedByRouteAndNeverByWhatTheClientWrote() {
        service.get("/api/v1/names/payroll?job=load", ADMIN);
        service.get("/api/v1/payroll", null);

        await().untilAsserted(() -> assertThat(
                        service.get("/actuator/prometheus", null).body())
                .contains(COUNT.formatted("SUCCESS", 200, "/api/v1/names/{name}"))
                .contains(COUNT.formatted("CLIENT_ERROR", 401, "UNKNOWN"))
                .doesNotContain("payroll"));
    }
}
