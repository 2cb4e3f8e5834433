package dev.sluice.platform.security;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/** A short-lived token that is signed once a minute, however often it is used. */
final class RenewedToken {

    static final Duration LIFETIME = Duration.ofMinutes(5);

    private final Function<Instant, String> signer;
    private volatile Signed latest = new Signed("", Instant.MIN);

    private record Signed(String token, Instant renewAt) {}

    /** @param signer takes the expiry */
    RenewedToken(Function<Instant, String> signer) {
        this.signer = signer;
    }

    /** One with most of its life ahead of it, so that the clocks of two machines may differ by minutes. */
    String current() {
        Signed signed = latest;
        Instant now = Instant.now();
        if (now.isAfter(signed.renewAt())) {
            signed = new Signed(signer.apply(now.plus(LIFETIME)), now.plus(LIFETIME.dividedBy(5)));
            latest = signed;
        }
        return signed.token();
    }
}
