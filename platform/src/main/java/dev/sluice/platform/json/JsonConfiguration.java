package dev.sluice.platform.json;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.format.FormatterRegistry;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.util.unit.DataSize;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

@AutoConfiguration
class JsonConfiguration {
    @Bean
    JsonMapperBuilderCustomizer sluiceJson() {
        return JsonConfiguration::configure;
    }

    static JsonMapper.Builder configure(JsonMapper.Builder builder) {
        return builder.enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                // A body's end would otherwise follow in a packet of its own, and wake the other side again.
                .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                .addModule(new DirectConstruction());
    }

    @Bean
    WebMvcConfigurer requestReading(@Value("${sluice.limits.request-size:16MB}") DataSize requestSize) {
        return new WebMvcConfigurer() {
            @Override
            public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
                converters.addCustomConverter(new ApiRequestReader(requestSize));
                converters.configureMessageConvertersList(all -> all.removeIf(JsonConfiguration::isForOtherFormat));
            }

            @Override
            public void addFormatters(FormatterRegistry registry) {
                // Among them is one that reads enums in any case.
                ApplicationConversionService.addApplicationConverters(registry);
            }
        };
    }

    /** Spring has a converter for whatever a library on the class path can write, and asks each about every body. */
    private static boolean isForOtherFormat(HttpMessageConverter<?> converter) {
        return converter.getSupportedMediaTypes().stream().noneMatch(MediaType.APPLICATION_JSON::isCompatibleWith);
    }
}
