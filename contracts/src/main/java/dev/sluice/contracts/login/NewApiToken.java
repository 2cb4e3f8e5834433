package dev.sluice.contracts.login;

/** @param token shown this once, and stored only as a hash */
public record NewApiToken(String token, ApiTokenView details) {
    @Override
    public String toString() {
        return "NewApiToken " + details;
    }
}
