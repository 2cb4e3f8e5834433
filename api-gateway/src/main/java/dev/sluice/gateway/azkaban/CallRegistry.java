package dev.sluice.gateway.azkaban;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Endpoint;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.gateway.azkaban.wire.Selector;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Every call, by what selects it. Two calls with one selector stop the gateway from starting. */
@Component
class CallRegistry {
    /** A POST that asks for nothing is how clients test their session. */
    private static final Call SESSION_PROBE = Call.read(Endpoint.MANAGER.action(""), request -> Reply.EMPTY);

    private final Map<Selector, Call> calls;

    CallRegistry(List<Calls> features) {
        this.calls = features.stream()
                .flatMap(feature -> feature.calls().stream())
                .collect(toUnmodifiableMap(Call::selector, call -> call));
    }

    Call find(Request request) {
        for (Selector selector : Selector.matching(request)) {
            Call call = calls.get(selector);
            if (call != null) {
                return call;
            }
        }
        return SESSION_PROBE;
    }
}
