package dev.sluice.connectors.http;

import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Picks values out of a JSON reply. */
final class Pointers {

    private Pointers() {}

    /** A scalar as its text, or a structure as it is. Empty for null. */
    static Optional<Object> find(String body, String pointer) {
        if (pointer.equals(Exchange.WHOLE_BODY)) {
            return Optional.of(body);
        }
        try (JsonParser json = Json.parser(body.replaceFirst("^\uFEFF", ""))) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (!token.isScalarValue() && !token.isStructStart()) {
                    continue;
                }
                String here = json.streamReadContext().pathAsPointer().toString();
                if (here.equals(pointer.equals("/") ? "" : pointer)) {
                    return token == JsonToken.VALUE_NULL
                            ? Optional.empty()
                            : Optional.of(token.isScalarValue() ? json.getString() : new Json.Raw(Json.of(json)));
                } else if (!pointer.startsWith(here + "/")) {
                    json.skipChildren();
                }
            }
        } catch (JacksonException e) {
            throw new CallException("The reply is not JSON, so it has nothing at %s.".formatted(pointer));
        }
        throw new CallException("The reply has nothing at %s.".formatted(pointer));
    }
}
