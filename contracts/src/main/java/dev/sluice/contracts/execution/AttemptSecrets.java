package dev.sluice.contracts.execution;

import java.util.Map;
import java.util.Set;

/** The project service's reply to a {@link Request}. A name that the attempt's project does not have is left out. */
public record AttemptSecrets(Map<String, String> secrets, Map<String, OpenConnection> connections) {

    /** {@code POST /internal/v1/attempt/secrets} */
    public record Request(Set<String> secrets, Set<String> connections) {}

    /** @param secrets the write-only settings, in clear */
    public record OpenConnection(String kind, Map<String, String> settings, Map<String, String> secrets) {}

    @Override
    public String toString() {
        return "an attempt's secrets";
    }
}
