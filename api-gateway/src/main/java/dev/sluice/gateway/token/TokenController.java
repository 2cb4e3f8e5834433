package dev.sluice.gateway.token;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.login.AccessToken;
import dev.sluice.contracts.login.Credentials;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.access.Anonymous;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.UserTokens;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TokenController {
    private final Users users;
    private final Tokens tokens;
    private final UserTokens signer;

    TokenController(Users users, Tokens tokens, UserTokens signer) {
        this.users = users;
        this.tokens = tokens;
        this.signer = signer;
    }

    @PostMapping("/api/v1/login")
    @Operation(summary = "Exchange a password for a token", tags = "login")
    @SecurityRequirements
    @Anonymous
    AccessToken login(@RequestBody Credentials credentials) {
        if (!users.hasPassword(credentials.username(), credentials.password())) {
            throw new ApiException(ErrorCode.UNAUTHENTICATED, "The user name or the password is wrong.");
        }
        return tokens.issue(credentials.username());
    }

    @GetMapping(UserTokens.JWKS_PATH)
    Map<String, Object> publicKeys() {
        return signer.publicKeys().toJSONObject();
    }
}
