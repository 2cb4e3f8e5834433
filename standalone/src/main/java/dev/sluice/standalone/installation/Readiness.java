package dev.sluice.standalone.installation;

import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.security.ServiceTokens;
import java.util.Arrays;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Tells whether runs can be taken. Only a leading scheduler hears from executors, so one question covers both. */
public final class Readiness {
    private final RestClient scheduler;
    private final ServiceTokens tokens;

    Readiness(String schedulerUrl, String serviceSecret) {
        this.scheduler = Http.client(schedulerUrl).build();
        this.tokens = new ServiceTokens(Service.GATEWAY.signsAs(), serviceSecret);
    }

    public long activeExecutors() {
        try {
            ExecutorView[] executors = scheduler
                    .get()
                    .uri("/internal/v1/executors")
                    .headers(headers -> headers.setBearerAuth(tokens.current()))
                    .retrieve()
                    .requiredBody(ExecutorView[].class);
            return Arrays.stream(executors).filter(ExecutorView::active).count();
        } catch (RestClientException notYet) {
            return 0;
        }
    }
}
