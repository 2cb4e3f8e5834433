package dev.sluice.platform.security;

/** Decides who a bearer token under {@code /api} stands for. The gateway has its own; all other services share one. */
public interface UserCheck {
    /** @throws org.springframework.security.core.AuthenticationException if it stands for nobody */
    UserAuthentication check(String token);
}
