package dev.sluice.contracts.user;

/** Who vouches for a user. It never changes, so that one kind of login cannot reach another's account. */
public enum UserSource {
    LOCAL,
    LDAP,
    OIDC
}
