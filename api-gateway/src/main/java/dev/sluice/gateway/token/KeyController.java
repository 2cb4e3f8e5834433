package dev.sluice.gateway.token;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.login.SigningKeyView;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.security.UserTokens;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Login")
class KeyController {
    private final Keys keys;
    private final Tokens tokens;

    KeyController(Keys keys, Tokens tokens) {
        this.keys = keys;
        this.tokens = tokens;
    }

    @GetMapping(UserTokens.JWKS_PATH)
    Map<String, Object> publicKeys() {
        return keys.newestRing().publicKeys().toJSONObject();
    }

    @GetMapping("/api/v1/keys")
    @Operation(summary = "List the keys that sign tokens, newest first")
    @Needs(value = Permission.ADMIN, on = On.SERVER)
    List<SigningKeyView> listSigningKeys() {
        return keys.ring().keys().stream()
                .map(stored -> new SigningKeyView(stored.key().getKeyID(), stored.createdAt(), stored.retiresAt()))
                .toList();
    }

    @PostMapping("/api/v1/keys/rotate")
    @Operation(summary = "Sign with a new key. With revoke, what the old ones signed stops working now")
    @Needs(value = Permission.ADMIN, on = On.SERVER)
    List<SigningKeyView> rotateSigningKey(@RequestParam(defaultValue = "false") boolean revoke) {
        String id = keys.rotate(revoke ? Duration.ZERO : tokens.longestLifetime());
        AuditTrail.describe("new key " + id + (revoke ? "; the earlier ones are revoked" : ""));
        return listSigningKeys();
    }
}
