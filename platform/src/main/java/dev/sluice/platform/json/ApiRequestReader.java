package dev.sluice.platform.json;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.problem.Failures;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.util.unit.DataSize;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.InvalidNullException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.json.JsonMapper;

/** Reads the JSON bodies of {@code /api} requests, and names the field that is wrong. */
final class ApiRequestReader extends JacksonJsonHttpMessageConverter {
    private final DataSize limit;

    ApiRequestReader(DataSize limit) {
        super(strictMapper(limit));
        this.limit = limit;
    }

    private static JsonMapper strictMapper(DataSize limit) {
        var constraints = StreamReadConstraints.builder().maxDocumentLength(limit.toBytes());
        var factory = JsonFactory.builder().streamReadConstraints(constraints.build());
        return JsonConfiguration.configure(JsonMapper.builder(factory.build()))
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .addModule(new StrictValues())
                .build();
    }

    @Override
    public boolean canRead(ResolvableType type, @Nullable MediaType mediaType) {
        return RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes current
                && current.getRequest().getRequestURI().startsWith("/api/")
                && type.toClass() != byte[].class
                && type.toClass() != String.class
                && super.canRead(type, mediaType);
    }

    @Override
    public boolean canWrite(ResolvableType type, Class<?> valueClass, @Nullable MediaType mediaType) {
        return false;
    }

    @Override
    public boolean canWrite(Class<?> type, @Nullable MediaType mediaType) {
        return false;
    }

    @Override
    public Object read(ResolvableType type, HttpInputMessage request, @Nullable Map<String, Object> hints)
            throws IOException {
        JsonMapper json = getMapper();
        try {
            return json.readValue(request.getBody(), json.constructType(type.getType()));
        } catch (StreamConstraintsException e) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "The body is nested too deeply, or is over the limit of %,d bytes (sluice.limits.request-size)."
                            .formatted(limit.toBytes()));
        } catch (JacksonException e) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, explain(e));
        }
    }

    private static String explain(JacksonException e) {
        String field = name(e.getPath());
        if (e instanceof UnrecognizedPropertyException unknown) {
            return "%s is not a known field. The fields here are %s.".formatted(field, unknown.getKnownPropertyIds());
        }
        if (e instanceof InvalidNullException) {
            return field + " needs a value.";
        }
        if (e instanceof StrictValues.UnstorableText) {
            return field + " holds a NUL character or half of a surrogate pair. Remove it.";
        }
        if (e instanceof MismatchedInputException mismatch) {
            return "%s must be %s.".formatted(field, Failures.describe(mismatch.getTargetType()));
        }
        if (e instanceof InputCoercionException overflow) {
            return "%s must be %s.".formatted(field, Failures.describe(overflow.getTargetType()));
        }
        if (e instanceof ValueInstantiationException && e.getCause() != null) {
            return e.getCause() instanceof ApiException refusal
                    ? refusal.detail()
                    : "%s is not valid: %s".formatted(field, e.getCause().getMessage());
        }
        // The word may be a password that lacks its quotes.
        String what = e.getOriginalMessage().replaceFirst("^Unrecognized token '[^']*'", "A word without quotes");
        return "%s is not valid JSON: %s".formatted(field, what);
    }

    private static String name(List<JacksonException.Reference> path) {
        var name = new StringBuilder();
        for (JacksonException.Reference step : path) {
            if (step.getPropertyName() != null) {
                name.append(name.isEmpty() ? "" : ".").append(step.getPropertyName());
            } else if (step.getIndex() >= 0) {
                name.append('[').append(step.getIndex()).append(']');
            }
        }
        return name.isEmpty() ? "The body" : "'" + name + "'";
    }
}
