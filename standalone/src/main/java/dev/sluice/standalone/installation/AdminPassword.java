package dev.sluice.standalone.installation;

import dev.sluice.contracts.login.Credentials;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.http.MediaType;

/** The password that {@code admin} gets at the first start: the one in the environment, or else a generated one. */
public final class AdminPassword {
    public static final String USER = "admin";
    public static final String VARIABLE = "SLUICE_ADMIN_PASSWORD";

    private final Secrets secrets;
    private final String gatewayUrl;
    private final Optional<String> given = inEnvironment();

    AdminPassword(Secrets secrets, String gatewayUrl) {
        this.secrets = secrets;
        this.gatewayUrl = gatewayUrl;
    }

    public static Optional<String> inEnvironment() {
        return Optional.ofNullable(System.getenv(VARIABLE)).filter(password -> !password.isBlank());
    }

    Optional<String> forFirstStart() {
        return given.or(secrets::unshownAdminPassword);
    }

    /**
     * Says how to log in, once the gateway is up. An earlier start may have died before or after it stored a password,
     * so the only way to know which one counts is to try.
     */
    public void announce(Consumer<String> show) {
        if (given.filter(this::works).isPresent()) {
            show.accept(USER + ", with the password in " + VARIABLE);
        } else {
            String ignored = given.isPresent() ? " (" + VARIABLE + " counts only at the first start)" : "";
            show.accept(secrets.unshownAdminPassword()
                            .filter(this::works)
                            .map(password -> USER + ", password " + password + " (shown only this once)")
                            .orElse(USER + ", with the password from the first start")
                    + ignored);
        }
        secrets.forgetAdminPassword();
    }

    private boolean works(String password) {
        return Http.client(gatewayUrl)
                .build()
                .post()
                .uri("/api/v1/login")
                .contentType(MediaType.APPLICATION_JSON)
                .body(new Credentials(USER, password))
                .exchangeForRequiredValue((request, reply) -> {
                    if (reply.getStatusCode().is5xxServerError()) {
                        throw reply.createException();
                    }
                    return reply.getStatusCode().is2xxSuccessful();
                });
    }
}
