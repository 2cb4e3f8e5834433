package dev.sluice.platform.client;

import dev.sluice.platform.problem.Problems;
import dev.sluice.platform.security.ServiceTokens;
import dev.sluice.platform.trace.Traces;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.http.converter.ByteArrayHttpMessageConverter;
import org.springframework.http.converter.ResourceHttpMessageConverter;
import org.springframework.http.converter.StringHttpMessageConverter;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.json.JsonMapper;

/** The way to the other services, over one pool of kept-alive connections. */
public final class ServiceClients implements AutoCloseable {
    private static final int LONGEST_ERROR_REPLY = 16 << 20;
    private static final Duration SLOW = Duration.ofMinutes(6);

    private final Environment settings;
    private final JsonMapper json;
    private final Problems problems;
    private final ServiceTokens tokens;
    private final @Nullable Traces traces;
    private final PoolingHttpClientConnectionManager pool;
    private final CloseableHttpClient http;
    private final Map<Object, ServiceClient> clients = new ConcurrentHashMap<>();
    private final Map<HttpHost, Instance> instances = new ConcurrentHashMap<>();
    private final ExecutorService probes = Executors.newCachedThreadPool(BasicThreadFactory.builder()
            .namingPattern("service-probe-%d")
            .daemon(true)
            .build());

    ServiceClients(
            Environment settings, JsonMapper json, Problems problems, ServiceTokens tokens, @Nullable Traces traces) {
        this.settings = settings;
        this.json = json;
        this.problems = problems;
        this.tokens = tokens;
        this.traces = traces;
        var connections = PoolingHttpClientConnectionManagerBuilder.create();
        String trusted = settings.getProperty(TrustedCertificates.SETTING);
        if (trusted != null) {
            connections.setTlsSocketStrategy(new DefaultClientTlsStrategy(TrustedCertificates.in(trusted)));
        }
        this.pool = connections
                .setMaxConnPerRoute(256)
                .setMaxConnTotal(1024)
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(Timeout.ofSeconds(2))
                        // The check takes a millisecond, and no service restarts faster than this.
                        .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                        .build())
                .build();
        // No retries, redirects, cookies or compression.
        this.http = HttpClients.createMinimal(pool);
    }

    /** Any instance of the service that can be reached. Its URLs are looked up at the first call. */
    public ServiceClient to(Service service) {
        return clients.computeIfAbsent(service, key -> create(service, () -> urlsOf(service), false));
    }

    /** The same, for the few calls that wait for an executor and may take minutes. */
    public ServiceClient slowlyTo(Service service) {
        return clients.computeIfAbsent(List.of(service), key -> create(service, () -> urlsOf(service), true));
    }

    /** One instance of the service, such as the leading scheduler. */
    public ServiceClient at(Service service, String baseUrl) {
        return at(service, baseUrl, false);
    }

    /** @param slow as for {@link #slowlyTo} */
    public ServiceClient at(Service service, String baseUrl, boolean slow) {
        return clients.computeIfAbsent(
                List.of(service, baseUrl, slow), key -> create(service, () -> List.of(baseUrl), slow));
    }

    /** For a call by another HTTP client. It is cancelled, or not even made, if that instance is frozen. */
    public <T> CompletableFuture<T> unlessFrozen(URI url, Supplier<CompletableFuture<T>> call) {
        return instanceAt(url).watch(call);
    }

    private Instance instanceAt(URI url) {
        return instances.computeIfAbsent(HttpHost.create(url), host -> new Instance(host, http, probes));
    }

    private List<String> urlsOf(Service service) {
        return List.of(settings.getProperty(service.setting(), String[].class, new String[0]));
    }

    private ServiceClient create(Service service, Supplier<List<String>> urls, boolean slow) {
        // Interceptors would hold whole bodies in memory, so failing over is done beneath the RestClient.
        var transport = new FailoverHttpClient(
                service,
                slow ? SLOW : service.longestSilence(),
                () -> urls.get().stream().map(URI::create).map(this::instanceAt).toList(),
                pool,
                this::addOrigin);
        InterfaceCalls.Errors errors =
                (status, body) -> problems.read(service.title(), status, body.readNBytes(LONGEST_ERROR_REPLY));
        RestClient anonymous = RestClient.builder()
                .requestFactory(new HttpComponentsClientHttpRequestFactory(transport))
                .configureMessageConverters(converters -> converters
                        .disableDefaults()
                        .addCustomConverter(new ByteArrayHttpMessageConverter())
                        .addCustomConverter(new StringHttpMessageConverter(StandardCharsets.UTF_8))
                        .addCustomConverter(new ResourceHttpMessageConverter(false))
                        .addCustomConverter(new JacksonJsonHttpMessageConverter(json)))
                .defaultStatusHandler(status -> status.isError(), (request, reply) -> {
                    throw errors.read(reply.getStatusCode().value(), reply.getBody());
                })
                .build();
        return new ServiceClient(anonymous, new InterfaceCalls(transport, json, errors), tokens);
    }

    /** Says for which client, and in which trace, this thread is calling. */
    private void addOrigin(HttpRequest request) {
        ClientAddress.current().ifPresent(from -> request.setHeader(ClientAddress.HEADER, from));
        String span = traces == null ? null : traces.current();
        if (span != null) {
            request.setHeader(Traces.HEADER, span);
        }
    }

    @Override
    public void close() {
        http.close(CloseMode.IMMEDIATE);
    }
}
