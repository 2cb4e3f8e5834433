package dev.sluice.gateway.user;

import dev.sluice.platform.launch.SettingException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.stereotype.Component;

/** Creates {@code admin} at the first start. Later starts leave the password as it is, whatever the setting says. */
@Component
class FirstAdmin implements InitializingBean {
    private static final Logger log = LoggerFactory.getLogger(FirstAdmin.class);

    private static final String SETTING = "sluice.admin-password";

    private final UserStore users;
    private final ConfigurableEnvironment settings;

    FirstAdmin(UserStore users, ConfigurableEnvironment settings) {
        this.users = users;
        this.settings = settings;
    }

    @Override
    public void afterPropertiesSet() {
        if (users.find(Users.ADMIN).isPresent()) {
            return;
        }
        String given = givenPassword();
        if (!Passwords.fits(given)) {
            throw new SettingException(
                    SETTING + " is longer than " + Passwords.LONGEST + " bytes.",
                    "Put a shorter password in SLUICE_ADMIN_PASSWORD.");
        }
        String password = given.isBlank() ? Passwords.generate() : given;
        if (users.insertAdmin(Passwords.hash(password)) && given.isBlank()) {
            log.warn("The password of user '{}' is {} and will not be shown again.", Users.ADMIN, password);
        }
    }

    /** Read raw, because Spring would take a <code>${</code> in a password for a placeholder. */
    private String givenPassword() {
        return settings.getPropertySources().stream()
                .map(source -> source.getProperty(SETTING))
                .filter(value -> value != null)
                .findFirst()
                .map(String::valueOf)
                .orElse("");
    }
}
