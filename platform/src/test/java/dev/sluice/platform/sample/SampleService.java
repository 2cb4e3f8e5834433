package dev.sluice.platform.sample;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.launch.SluiceService;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.AttemptCaller;
import dev.sluice.platform.security.AttemptTokens;
import dev.sluice.platform.security.Caller;
import dev.sluice.platform.security.UserTokens;
import dev.sluice.platform.testing.TestLogin;
import dev.sluice.platform.trust.CalledBy;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.service.annotation.GetExchange;

/** A service with one call of each kind. It also publishes keys, so that it can play the gateway. */
@SluiceService(name = "sample-service", database = false)
@RestController
public class SampleService {
    public static final UserTokens SIGNER = TestLogin.newSigner();

    public record Order(
            String item,
            int count,
            @Nullable Status status,
            @Nullable Instant at,
            @Nullable Map<String, Map<String, String>> options,
            @Nullable List<Order> extras) {}

    interface Scheduler {
        @GetExchange("/api/v1/identity")
        Identity identity();

        @GetExchange("/api/v1/names/{name}")
        List<String> names(@PathVariable String name, @RequestParam String job);
    }

    private final Scheduler scheduler;

    SampleService(ServiceClients clients) {
        this.scheduler = clients.to(Service.SCHEDULER).asCaller().build().createClient(Scheduler.class);
    }

    @GetMapping(UserTokens.JWKS_PATH)
    Map<String, Object> keys() {
        return SIGNER.publicKeys().toJSONObject();
    }

    @GetMapping(AttemptTokens.PATH + "/me")
    String attempt() {
        return "version %d of project %d"
                .formatted(
                        AttemptCaller.current().version(),
                        AttemptCaller.current().project());
    }

    @CalledBy(Service.GATEWAY)
    @GetMapping({"/api/v1/me", "/internal/v1/me"})
    String me() {
        return Caller.name();
    }

    @GetMapping("/api/v1/relayed/me")
    String relayedMe() {
        return scheduler.identity().name();
    }

    @GetMapping("/api/v1/identity")
    Identity identity() {
        return Caller.identity();
    }

    @GetMapping("/api/v1/relayed/names")
    List<String> relayedNames(@RequestParam String name) {
        return scheduler.names(name, name);
    }

    @GetMapping("/api/v1/names/{name}")
    List<String> names(@PathVariable String name, @RequestParam String job) {
        return List.of(name, job);
    }

    @GetMapping("/api/v1/statuses")
    List<Status> statuses(@RequestParam List<Status> status, @RequestParam(defaultValue = "9") int limit) {
        return status.stream().limit(limit).toList();
    }

    @PostMapping({"/api/v1/orders", "/internal/v1/orders"})
    Order order(@RequestBody Order order) {
        return order;
    }

    @GetMapping("/api/v1/refusal")
    void refusal() {
        throw new ApiException(ErrorCode.INVALID_PROJECT, "Two faults.", Map.of("problems", List.of("one", "two")));
    }

    @GetMapping("/api/v1/sql-failure")
    void sqlFailure(@RequestParam String state) {
        throw new IllegalStateException(new SQLException("the secret insides", state));
    }

    @PostMapping("/internal/v1/bytes")
    long count(InputStream body) throws IOException {
        return body.transferTo(OutputStream.nullOutputStream());
    }

    @GetMapping("/internal/v1/bytes")
    void bytes(
            @RequestParam int mebibytes, @RequestParam(defaultValue = "false") boolean fail, HttpServletResponse reply)
            throws IOException {
        var block = new byte[1 << 20];
        for (int i = 0; i < mebibytes; i++) {
            reply.getOutputStream().write(block);
        }
        if (fail) {
            throw new ApiException(ErrorCode.UNAVAILABLE, "The rest is lost.");
        }
    }
}
