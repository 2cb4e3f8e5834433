package dev.sluice.gateway.ldap;

import java.util.Map;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code sluice.ldap}.
 *
 * @param url one or more, apart by spaces, each with the base DN as its path
 * @param bindDn who searches; empty for nobody
 * @param userFilter {0} is the name that was typed
 * @param groupFilter {0} is the user's DN, and {1} their name
 */
record LdapSettings(
        String url,
        @DefaultValue("") String bindDn,
        @DefaultValue("") String bindPassword,
        @DefaultValue("") String userBase,
        @DefaultValue("(uid={0})") String userFilter,
        @DefaultValue("uid") String nameAttribute,
        @DefaultValue("") String groupBase,

        @DefaultValue("(|(member={0})(uniqueMember={0})(memberUid={1}))")
        String groupFilter,

        @DefaultValue Map<String, String> groupMapping) {
    @Override
    public String toString() {
        return "LdapSettings of " + url;
    }
}
