package dev.sluice.executor.fetch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.contracts.execution.AttemptSecrets;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.executor.home.Home;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.security.AttemptTokens;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;

/** The two calls that an executor can make. */
@Component
public final class ProjectCalls {

    private final RestClient projects;
    private final Home home;

    /** By digest. Many attempts may wait for one download, and the token of the first may expire meanwhile. */
    private final Cache<String, String> newestTokens = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofHours(1))
            .executor(Runnable::run)
            .build();

    ProjectCalls(ServiceClients clients, Home home) {
        this.projects = clients.to(Service.PROJECT).anonymously();
        this.home = home;
    }

    public void noteToken(Order.Start order) {
        if (order.token() != null) {
            newestTokens.put(order.workspace().digest(), order.token());
        }
    }

    public @Nullable InputStream archive(Workspace version) {
        return projects.get()
                .uri(AttemptTokens.PATH + "/archive")
                .headers(presenting(newestTokens.getIfPresent(version.digest())))
                .retrieve()
                .body(InputStream.class);
    }

    AttemptSecrets secrets(@Nullable String token, AttemptSecrets.Request request) {
        return projects.post()
                .uri(AttemptTokens.PATH + "/secrets")
                .headers(presenting(token))
                .contentType(MediaType.APPLICATION_JSON)
                .body(request)
                .retrieve()
                .requiredBody(AttemptSecrets.class);
    }

    private Consumer<HttpHeaders> presenting(@Nullable String token) {
        return headers -> headers.setBearerAuth(home.key().present(Objects.requireNonNullElse(token, "")));
    }
}
