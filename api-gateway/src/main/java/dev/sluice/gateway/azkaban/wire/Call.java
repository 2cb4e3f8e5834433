package dev.sluice.gateway.azkaban.wire;

import java.util.function.Function;

/**
 * One call of the API. An {@code ApiException} from its answer becomes a reply with an {@code error} field.
 *
 * @param changesState whether it is refused to a page of another site
 */
public record Call(Selector selector, boolean changesState, Function<Request, ? extends Reply> answer) {
    public static Call read(Selector selector, Function<Request, ? extends Reply> answer) {
        return new Call(selector, false, answer);
    }

    public static Call change(Selector selector, Function<Request, ? extends Reply> answer) {
        return new Call(selector, true, answer);
    }

    public Call needing(Need need) {
        return new Call(selector, changesState, request -> need.during(request, () -> answer.apply(request)));
    }
}
