package dev.sluice.standalone.installation;

import dev.sluice.embedded.Passwords;
import java.util.Optional;

/** An installation's keys for what it stores encrypted, newest first. An old one stays until nothing needs it. */
public final class EncryptionKeys {

    private static final String NAME = "encryption-keys";

    private final Secrets secrets;

    /** @param serviceSecret what a folder that has no key of its own has been encrypting with */
    EncryptionKeys(Secrets secrets, Optional<String> serviceSecret) {
        this.secrets = secrets;
        if (secrets.find(NAME).isEmpty()) {
            secrets.put(
                    NAME,
                    Passwords.generate() + serviceSecret.map(old -> "," + old).orElse(""));
        }
    }

    String all() {
        return secrets.get(NAME);
    }

    /** Each service brings what it has stored under this one as it starts. */
    public void addNew() {
        secrets.put(NAME, Passwords.generate() + "," + all());
    }

    /** To be called once every service has started. */
    public void forgetOld() {
        secrets.put(NAME, all().split(",", 2)[0]);
    }
}
