package dev.sluice.gateway.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import java.util.Objects;
import org.apache.commons.lang3.RandomStringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.util.function.SingletonSupplier;

/** Hashes passwords with bcrypt. */
public final class Passwords {
    private static final int SHORTEST = 8;
    /** In bytes. Bcrypt reads no further. */
    static final int LONGEST = 72;

    private static final PasswordEncoder ENCODER = PasswordEncoderFactories.createDelegatingPasswordEncoder();
    private static final SingletonSupplier<String> NOBODYS = SingletonSupplier.of(() -> hash(generate()));

    private Passwords() {}

    public static String generate() {
        return RandomStringUtils.secure().nextAlphanumeric(20);
    }

    /** For a password that someone is choosing now. */
    public static String hashNew(String password) {
        if (isWeak(password) || !fits(password)) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "A password must have at least %d characters and at most %d bytes.".formatted(SHORTEST, LONGEST));
        }
        return hash(password);
    }

    static String hash(String password) {
        return Objects.requireNonNull(ENCODER.encode(password));
    }

    static boolean isWeak(String password) {
        return password.isBlank() || password.length() < SHORTEST;
    }

    static boolean fits(String password) {
        return password.getBytes(UTF_8).length <= LONGEST;
    }

    /** It takes as long over no hash as over a wrong password. */
    public static boolean matches(String password, @Nullable String hash) {
        return fits(password) && ENCODER.matches(password, hash == null ? NOBODYS.obtain() : hash);
    }
}
