package dev.sluice.contracts.login;

import org.jspecify.annotations.Nullable;

/** @param sso null unless an OpenID Connect provider is set up */
public record LoginMethods(boolean password, @Nullable SingleSignOn sso) {
    /** @param url where to send the browser */
    public record SingleSignOn(String label, String url) {}
}
