package dev.sluice.contracts.login;

/** {@code PUT /api/v1/me/password} ends all of the user's logins. */
public record PasswordChange(String currentPassword, String newPassword) {
    @Override
    public String toString() {
        return "PasswordChange";
    }
}
