package dev.sluice.jobs.http;

import dev.sluice.connectors.call.Json;
import dev.sluice.flow.template.Template;
import dev.sluice.jobs.child.Markup;
import dev.sluice.jobs.type.JobException;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** Encodes the values in a request's body as its content type needs. */
final class Bodies {
    private static final Pattern STRING_OR_REST = Pattern.compile("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"?|[^\"]++");

    private Bodies() {}

    /** For a job that does not say. */
    static String typeOf(Template body) {
        String start = body.strip().skeleton();
        return start.startsWith("{") || start.startsWith("[") ? "application/json" : "text/plain; charset=utf-8";
    }

    static String fill(Template body, String contentType) {
        String type = contentType.toLowerCase(Locale.ROOT);
        if (type.contains("json")) {
            String json = body.parts(STRING_OR_REST).stream()
                    .map(part -> part.fill(part.skeleton().startsWith("\"") ? Bodies::inString : Bodies::wholeValue))
                    .collect(Collectors.joining());
            if (!type.contains("ndjson") && !isOneValue(json)) {
                throw new JobException(
                        "The body is not valid JSON", "correct it, or set header.Content-Type to what it is");
            }
            return json;
        } else if (type.contains("x-www-form-urlencoded")) {
            return body.strip().fill(Urls::encode);
        }
        return type.contains("xml") || type.contains("html") ? body.fill(Markup::escape) : body.fill();
    }

    private static String inString(String value) {
        String quoted = Json.of(value);
        return quoted.substring(1, quoted.length() - 1);
    }

    private static String wholeValue(String value) {
        if (!isOneValue(value)) {
            throw new JobException(
                    "A value outside quotes in the JSON body is not a number or other JSON",
                    "put the reference in double quotes to send it as text");
        }
        return value;
    }

    private static boolean isOneValue(String text) {
        try (JsonParser json = Json.parser(text)) {
            return json.nextToken() != null && json.skipChildren().nextToken() == null;
        } catch (JacksonException e) {
            return false;
        }
    }
}
