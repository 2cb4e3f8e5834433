package dev.sluice.gateway.throttle;

/**
 * Where a login comes from.
 *
 * @param browser what {@link Throttle#remember} gave it at an earlier login, or empty
 */
public record Origin(String address, String browser) {
    public static Origin at(String address) {
        return new Origin(address, "");
    }
}
