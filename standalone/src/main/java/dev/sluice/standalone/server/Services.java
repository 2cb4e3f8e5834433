package dev.sluice.standalone.server;

import dev.sluice.embedded.StartupException;
import dev.sluice.platform.launch.ServiceLauncher;
import dev.sluice.platform.launch.SettingException;
import dev.sluice.standalone.installation.Role;
import dev.sluice.standalone.installation.Wiring;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts services inside this JVM. */
record Services(Wiring wiring, Path logFile) {
    /** @param beforeListening runs when the service is built, and holds its port shut until it returns */
    ConfigurableApplicationContext start(Role role, Runnable beforeListening) {
        return start(role, wiring.settingsOf(role.first()), logFile, beforeListening);
    }

    static ConfigurableApplicationContext start(
            Role role, Map<String, String> settings, Path logFile, Runnable beforeListening) {
        try {
            return ServiceLauncher.start(
                    role.application(),
                    settings,
                    context -> context.registerBean(SmartInitializingSingleton.class, () -> beforeListening::run));
        } catch (RuntimeException e) {
            throw new StartupException(
                    "The %s service did not start: %s%nThere is more in %s.".formatted(role.label(), cause(e), logFile),
                    e);
        }
    }

    private static String cause(RuntimeException failure) {
        SettingException explained = ExceptionUtils.throwableOfType(failure, SettingException.class);
        if (explained != null) {
            return explained.getMessage() + " " + explained.fix();
        }
        String cause = String.valueOf(ExceptionUtils.getRootCause(failure).getMessage());
        BindException badSetting = ExceptionUtils.throwableOfType(failure, BindException.class);
        return badSetting == null ? cause : "the setting '%s' is wrong: %s".formatted(badSetting.getName(), cause);
    }
}
