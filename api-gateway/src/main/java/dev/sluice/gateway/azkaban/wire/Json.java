package dev.sluice.gateway.azkaban.wire;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sluice.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** A JSON object under construction. As a reply it has Azkaban's layout, which scripts take apart with text tools. */
public final class Json implements Reply {
    private static final ObjectWriter COMPACT = JsonMapper.shared().writerFor(Map.class);
    private static final ObjectWriter INDENTED = COMPACT.withDefaultPrettyPrinter();

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    public static Json of(String key, @Nullable Object value) {
        return new Json().put(key, value);
    }

    public static Json error(String text) {
        return of("error", text);
    }

    /** Only an upload's error has an HTTP status. */
    public static Reply refusal(ApiException refusal, boolean ofUpload) {
        Json error = error(refusal.detail());
        return ofUpload ? error.withStatus(refusal.code().httpStatus()) : error;
    }

    /** The other shape of an error, which {@code create} and the schedule calls use. */
    public static Json statusError(String text) {
        return of("status", "error").put("message", text);
    }

    public static Json success() {
        return of("status", "success");
    }

    /** Epoch milliseconds, or -1. */
    public static long time(@Nullable Instant time) {
        return time == null ? -1 : time.toEpochMilli();
    }

    public Json put(String key, @Nullable Object value) {
        fields.put(key, value);
        return this;
    }

    /** Leaves out a null and an empty list. */
    public Json putIfAny(String key, @Nullable Object value) {
        return value == null || (value instanceof Collection<?> list && list.isEmpty()) ? this : put(key, value);
    }

    /** Lets a call add its fields. If it is refused, the reason joins those that are there so far. */
    public Json orError(Consumer<Json> call) {
        try {
            call.accept(this);
            return this;
        } catch (ApiException refusal) {
            return put("error", refusal.detail());
        }
    }

    public Reply compact() {
        return written(COMPACT);
    }

    @Override
    public void writeTo(HttpServletResponse response) throws IOException {
        written(INDENTED).writeTo(response);
    }

    @JsonValue
    Map<String, @Nullable Object> fields() {
        return fields;
    }

    private Reply written(ObjectWriter writer) {
        return Reply.of(MediaType.APPLICATION_JSON_VALUE, LoginMarks.hiddenInJson(writer.writeValueAsString(fields)));
    }
}
