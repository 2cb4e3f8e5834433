package dev.sluice.contracts.login;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * @param id the {@code kid} of the tokens that it signs
 * @param retiresAt when its tokens stop working; null for the key that signs now
 */
public record SigningKeyView(
        String id, Instant createdAt, @Nullable Instant retiresAt) {}
