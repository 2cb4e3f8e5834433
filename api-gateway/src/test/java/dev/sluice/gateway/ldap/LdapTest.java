package dev.sluice.gateway.ldap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.OperationType;
import com.unboundid.ldif.LDIFException;
import dev.sluice.embedded.Loopback;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import dev.sluice.gateway.throttle.Throttle;
import java.net.InetAddress;
import java.util.HashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LdapTest extends GatewayScenario {
    private static final String BASE = "dc=example,dc=org";
    private static final String SECRET = "the directory's pässword";

    private static InMemoryDirectoryServer directory;
    private static Gateway withLdap;

    @BeforeAll
    static void start() throws Exception {
        var config = new InMemoryDirectoryServerConfig(BASE);
        config.setListenerConfigs(InMemoryListenerConfig.createLDAPConfig(
                "plain", InetAddress.getLoopbackAddress(), Loopback.freePort(), null));
        config.addAdditionalBindCredentials("cn=sluice", "the searcher's");
        config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
        directory = new InMemoryDirectoryServer(config);
        directory.add("dn: " + BASE, "objectClass: domain", "dc: example");
        directory.startListening();
        var settings = new HashMap<>(SETTINGS);
        settings.put("sluice.ldap.url", "ldap://127.0.0.1:%d/%s".formatted(directory.getListenPort(), BASE));
        settings.put("sluice.ldap.bind-dn", "cn=sluice");
        settings.put("sluice.ldap.bind-password", "the searcher's");
        settings.put("sluice.ldap.user-filter", "(|(uid={0})(mail={0}))");
        withLdap = Gateway.start(settings);
    }

    @AfterAll
    static void stop() {
        withLdap.close();
        directory.close();
    }

    @AfterEach
    void forgive() {
        Throttle.forgive(sql);
    }

    @Test
    void aPersonLogsInOnBothApisAndHasTheirGroupsOfTheLatestLogin() throws Exception {
        addGroup("Analysts", addPerson("mia"));
        rest.send("PUT", "/api/v1/roles/analyst", "{permissions: ['READ']}");
        rest.send("PUT", "/api/v1/groups/Analysts", "{roles: ['analyst']}");

        Client mia = withLdap.as("MIA", SECRET);

        assertThat(mia.get("/api/v1/me").field("name")).isEqualTo("mia");
        assertThat(mia.get("/api/v1/me").texts("/permissions")).containsExactly("READ");
        assertThat(mia.get("/api/v1/me/account").field("email")).isEqualTo("mia@example.org");
        assertAudited("mia login DONE LDAP password");

        directory.delete("cn=Analysts," + BASE);
        String session = withLdap.logInByAjax("mia@example.org", SECRET).field("session.id");

        assertThat(withLdap.hasSession(session)).isTrue();
        assertThat(mia.get("/api/v1/me").texts("/permissions")).isEmpty();
    }

    @Test
    void aWrongOrEmptyPasswordAndAPatternForANameAreRefused() throws Exception {
        addPerson("noor");

        withLdap.logIn("noor", "wrong").expect(401);
        withLdap.logIn("noor", "").expect(401);
        withLdap.logIn("noo*", SECRET).expect(401);
        withLdap.logIn("x)(uid=noor", SECRET).expect(401);
        withLdap.logIn("", SECRET).expect(401);
        rest.get("/api/v1/users/noor").expect(404);
    }

    @Test
    void aPersonInTheDirectoryNeverBecomesTheLocalUserOfThatName() throws Exception {
        addPerson("Admin");

        withLdap.logIn("admin", SECRET).expect(401);
        withLdap.logIn("admin@example.org", SECRET).expect(401);

        assertThat(withLdap.as("admin", PASSWORD).get("/api/v1/me/account").field("source"))
                .isEqualTo("LOCAL");
        assertAudited("Admin login REFUSED LDAP: Another user");
    }

    @Test
    void sluiceKeepsNoPasswordForThemAndCanDisableThem() throws Exception {
        addPerson("omar");
        Client omar = withLdap.as("omar", SECRET);

        rest.send("PATCH", "/api/v1/users/omar", "{password: 'a local one'}").expect(409);
        rest.send("PATCH", "/api/v1/users/omar", "{disabled: true}").expect(200);

        withLdap.logIn("omar", SECRET).expect(401);
        await().until(() -> !omar.isLoggedIn());
    }

    @Test
    void theirLoginEndsAfterTwelveHoursHoweverMuchItIsUsed() throws Exception {
        addPerson("pia");
        String refreshToken = withLdap.logIn("pia", SECRET).field("refreshToken");

        sql.sql("update sessions set ends_at = ends_at - interval '12 hours' where user_name = 'pia'")
                .update();

        withLdap.refresh(refreshToken).expect(401);
    }

    @Test
    void whileTheDirectoryIsDownItsUsersAreToldSoAndLocalOnesGetIn() throws Exception {
        addPerson("quin");
        directory.shutDown(true);
        try {
            assertThat(withLdap.logIn("quin", SECRET).expect(503).field("detail"))
                    .contains("LDAP");
            withLdap.logIn("admin", PASSWORD).expect(200);
        } finally {
            directory.startListening();
        }
        withLdap.logIn("quin", SECRET).expect(200);
    }

    private static String addPerson(String uid) throws LDAPException, LDIFException {
        String dn = "cn=Doe\\, %s (staff),%s".formatted(uid, BASE);
        directory.add(
                "dn: " + dn,
                "objectClass: inetOrgPerson",
                "cn: Doe, %s (staff)".formatted(uid),
                "sn: Doe",
                "uid: " + uid,
                "mail: %s@example.org".formatted(uid),
                "userPassword: " + SECRET);
        return dn;
    }

    private static void addGroup(String name, String member) throws LDAPException, LDIFException {
        directory.add(
                "dn: cn=%s,%s".formatted(name, BASE), "objectClass: groupOfNames", "cn: " + name, "member: " + member);
    }
}
