package dev.sluice.gateway.ldap;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.user.UserSource;
import dev.sluice.gateway.user.Outsider;
import dev.sluice.platform.launch.SettingException;
import dev.sluice.platform.problem.ApiException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.ldap.NamingException;
import org.springframework.ldap.core.DirContextOperations;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.ldap.DefaultSpringSecurityContextSource;
import org.springframework.security.ldap.SpringSecurityLdapTemplate;
import org.springframework.security.ldap.authentication.BindAuthenticator;
import org.springframework.security.ldap.search.FilterBasedLdapUserSearch;
import org.springframework.stereotype.Component;

/** Searches for the user, binds as them, and searches for their groups. It is first contacted at the first login. */
@Component
@ConditionalOnProperty("sluice.ldap.url")
public class Directory {
    private static final Logger log = LoggerFactory.getLogger(Directory.class);

    private final LdapSettings settings;
    private final BindAuthenticator binder;
    private final SpringSecurityLdapTemplate searches;

    Directory(Environment environment) {
        settings = Binder.get(environment).bindOrCreate("sluice.ldap", LdapSettings.class);
        if (!settings.url().matches("ldaps?://.+")) {
            throw new SettingException(
                    "sluice.ldap.url is not an LDAP address.",
                    "Give one like ldaps://ldap.example.org/dc=example,dc=org, or remove the setting.");
        }
        var server = new DefaultSpringSecurityContextSource(settings.url());
        server.setUserDn(settings.bindDn());
        server.setPassword(settings.bindPassword());
        server.setPooled(false);
        server.setBaseEnvironmentProperties(
                Map.of("com.sun.jndi.ldap.connect.timeout", "5000", "com.sun.jndi.ldap.read.timeout", "10000"));
        server.afterPropertiesSet();
        binder = new BindAuthenticator(server);
        binder.setUserSearch(new FilterBasedLdapUserSearch(settings.userBase(), settings.userFilter(), server));
        searches = new SpringSecurityLdapTemplate(server);
        // Active Directory ends a search from its root with referrals.
        searches.setIgnorePartialResultException(true);
    }

    /** Empty if the directory does not know the name, or the password is wrong. */
    public Optional<Outsider> check(String name, String password) {
        try {
            return Optional.of(
                    describe(binder.authenticate(UsernamePasswordAuthenticationToken.unauthenticated(name, password))));
        } catch (BadCredentialsException | UsernameNotFoundException wrong) {
            return Optional.empty();
        } catch (IncorrectResultSizeDataAccessException ambiguous) {
            log.warn("sluice.ldap.user-filter finds more than one entry for a name, so that login is refused.");
            return Optional.empty();
        } catch (NamingException e) {
            log.warn("LDAP at {} fails: {}", settings.url(), ExceptionUtils.getRootCauseMessage(e));
            throw unavailable();
        }
    }

    /** The name is the directory's, however it was typed. */
    private Outsider describe(DirContextOperations entry) {
        String name = entry.getStringAttribute(settings.nameAttribute());
        if (name == null) {
            log.warn("{} has no '{}'. Correct sluice.ldap.name-attribute.", entry.getDn(), settings.nameAttribute());
            throw unavailable();
        }
        Set<String> groups = searches.searchForSingleAttributeValues(
                settings.groupBase(), settings.groupFilter(), new String[] {entry.getNameInNamespace(), name}, "cn");
        return new Outsider(
                UserSource.LDAP,
                name.toLowerCase(Locale.ROOT),
                name,
                entry.getStringAttribute("mail"),
                Outsider.mapGroups(groups, settings.groupMapping()));
    }

    private static ApiException unavailable() {
        return new ApiException(
                ErrorCode.UNAVAILABLE, "The LDAP directory cannot be asked. The gateway's log has the cause.");
    }
}
