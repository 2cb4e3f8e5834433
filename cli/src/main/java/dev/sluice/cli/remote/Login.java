package dev.sluice.cli.remote;

import dev.sluice.contracts.login.AccessToken;
import dev.sluice.contracts.login.Credentials;
import dev.sluice.contracts.login.RefreshRequest;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Where a command's tokens come from. */
interface Login {

    /** The one to try first. */
    @Nullable
    String token();

    /** Another one, when there is none or the server no longer takes it. */
    String renew(Endpoint endpoint);

    /** What to do if the server takes none. */
    String advice();

    /** What the environment holds. */
    record Given(@Nullable String token, @Nullable Credentials credentials) implements Login {
        @Override
        public String renew(Endpoint endpoint) {
            if (credentials == null) {
                throw new Refusal(401, "%s does not accept the token.".formatted(endpoint.url()), null);
            }
            return endpoint.call(new Request("POST", Route.to("/login")).json(credentials), AccessToken.class)
                    .token();
        }

        @Override
        public String advice() {
            return credentials == null
                    ? "A login's token lasts minutes: put an API token in SLUICE_TOKEN, or set SLUICE_PASSWORD."
                    : "Check SLUICE_USER and SLUICE_PASSWORD.";
        }
    }

    /** What {@code sluice login} saved. */
    record Saved(SavedServer server, ServersFile file) implements Login {
        @Override
        public @Nullable String token() {
            return server.token();
        }

        @Override
        public String renew(Endpoint endpoint) {
            String refreshToken = server.refreshToken();
            if (refreshToken == null) {
                throw new Refusal(401, "%s does not accept the saved token.".formatted(endpoint.url()), null);
            }
            var refresh = new Request("POST", Route.to("/login/refresh")).json(new RefreshRequest(refreshToken));
            String token = endpoint.call(refresh, AccessToken.class).token();
            try {
                // Another command may have logged out meanwhile, or logged in anew.
                file.change(saved -> saved.find(server.name())
                        .filter(now -> refreshToken.equals(now.refreshToken()))
                        .map(now -> saved.with(now.withTokens(token, refreshToken)))
                        .orElse(saved));
            } catch (UncheckedIOException readOnly) {
                // The next command renews it again.
            }
            return token;
        }

        @Override
        public String advice() {
            return "Log in with 'sluice login --name %s'.".formatted(server.name());
        }
    }
}
