package dev.sluice.gateway.azkaban.wire;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The paths that take calls. */
public enum Endpoint {
    INDEX("/index"),
    MANAGER("/manager"),
    EXECUTOR("/executor"),
    SCHEDULE("/schedule"),
    FLOW_TRIGGER("/flowtrigger");

    /** With the root. */
    public static final Set<String> PATHS = Stream.concat(
                    Stream.of("/"), Arrays.stream(values()).map(Endpoint::path))
            .collect(Collectors.toUnmodifiableSet());

    private final String path;

    Endpoint(String path) {
        this.path = path;
    }

    /** The root is another name for the index. */
    static Endpoint at(String path) {
        for (Endpoint endpoint : values()) {
            if (path.equals(endpoint.path)) {
                return endpoint;
            }
        }
        return INDEX;
    }

    public String path() {
        return path;
    }

    /** {@code ajax=name}, by GET or POST. */
    public Selector ajax(String name) {
        return new Selector(this, "ajax", name);
    }

    /** An {@code ajax} name that no other call has. */
    public Selector otherAjax() {
        return new Selector(this, "ajax", null);
    }

    /** {@code action=name}, by POST. */
    public Selector action(String name) {
        return new Selector(this, "action", name);
    }

    /** A GET with this parameter, whatever its value. */
    public Selector flag(String parameter) {
        return new Selector(this, parameter, null);
    }

    /** A GET that nothing else selects. */
    public Selector page() {
        return new Selector(this, null, null);
    }
}
