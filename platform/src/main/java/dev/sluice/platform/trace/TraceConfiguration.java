package dev.sluice.platform.trace;

import dev.sluice.platform.launch.SettingException;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.util.StringUtils;

@AutoConfiguration
@Conditional(TraceConfiguration.HasEndpoint.class)
class TraceConfiguration {
    private static final String ENDPOINT = "sluice.tracing.endpoint";
    private static final String SAMPLE = "sluice.tracing.sample";

    static final class HasEndpoint implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return StringUtils.hasText(context.getEnvironment().getProperty(ENDPOINT));
        }
    }

    @Bean
    Traces traces(
            @Value("${" + ENDPOINT + "}") String endpoint,
            @Value("${" + SAMPLE + ":1}") double sample,
            @Value("${spring.application.name}") String service) {
        if (!(sample >= 0 && sample <= 1)) {
            throw new SettingException(
                    SAMPLE + " is " + sample + ".", "Set it to the share of traces to keep, from 0 to 1.");
        }
        return new Traces(SdkTracerProvider.builder()
                .setResource(Resource.getDefault().toBuilder()
                        .put("service.namespace", "sluice")
                        .put("service.name", service)
                        .build())
                .setSampler(Sampler.parentBased(Sampler.traceIdRatioBased(sample)))
                .addSpanProcessor(BatchSpanProcessor.builder(exporterTo(endpoint.strip()))
                        .setScheduleDelay(Duration.ofSeconds(1))
                        .build())
                .build());
    }

    private static OtlpHttpSpanExporter exporterTo(String endpoint) {
        try {
            return OtlpHttpSpanExporter.builder().setEndpoint(endpoint).build();
        } catch (IllegalArgumentException e) {
            throw new SettingException(
                    ENDPOINT + " is not an http or https URL.",
                    "Set it to where a collector takes OTLP over HTTP, such as http://collector:4318/v1/traces.");
        }
    }

    @Bean
    RequestSpans requestSpans(Traces traces) {
        return new RequestSpans(traces);
    }
}
