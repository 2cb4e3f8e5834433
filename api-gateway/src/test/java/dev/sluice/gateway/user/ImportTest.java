package dev.sluice.gateway.user;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportTest extends GatewayScenario {
    @Test
    void aFileAsPeopleKeepItGivesTheSameLoginsAndRights() {
        String file = "\uFEFF" + """
                <?xml version="1.0" encoding="UTF-8"?>
                <!-- the warehouse team -->
                <azkaban-users>
                  <user username="zoë" password="p&amp;ss wörd" groups="etl, night" proxy="hive,hdfs" email="zoe@example.org"/>
                  <user username="watch" password="watch" roles="metrics,admin"/>
                  <group name="etl" roles="loaders"/>
                  <role name="loaders" permissions="READ, EXECUTE,admin"/>
                  <role name="metrics" permissions="METRICS"/>
                </azkaban-users>
                """.replace("\n", "\r\n");

        var done = send("", file.getBytes(UTF_8)).expect(200);

        var zoe = gateway.as("zoë", "p&ss wörd").get("/api/v1/me");
        assertThat(zoe.texts("/permissions")).containsExactly("READ", "EXECUTE");
        assertThat(zoe.texts("/groups")).containsExactly("etl", "night");
        assertThat(zoe.texts("/proxyUsers")).containsExactly("hdfs", "hive", "zoë");
        assertThat(gateway.as("watch", "watch").get("/api/v1/me").texts("/permissions"))
                .isEmpty();
        assertThat(String.join("\n", done.texts("/warnings")))
                .contains(
                        "METRICS is left out",
                        "admin is left out",
                        "'watch' is easy to guess",
                        "User 'watch': the role 'admin' is left out");
        assertAudited("admin importUsers DONE user zoë; password: set");
        assertThat(send("", file.getBytes(UTF_8)).texts("/kept")).containsExactly("zoë", "watch");
    }

    @Test
    void theEncodingThatTheFileDeclaresIsUsed() {
        send(
                        "",
                        "<?xml version='1.0' encoding='ISO-8859-1'?><azkaban-users><user username='rené' password='déjà vu encore'/></azkaban-users>"
                                .getBytes(ISO_8859_1))
                .expect(200);

        gateway.logIn("rené", "déjà vu encore").expect(200);
    }

    @Test
    void aUserWhoExistsChangesOnlyWhenAsked() {
        String name = newUser();
        String user = "<user username='%s' password='from the file'/>".formatted(name);

        assertThat(sendElements("", user).texts("/kept")).containsExactly(name);
        gateway.logIn(name, PASSWORD).expect(200);

        assertThat(sendElements("?replace=true", user).texts("/users")).containsExactly(name);
        gateway.logIn(name, "from the file").expect(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <role name='admin' permissions='READ'/>   | 409 | Role 'admin' exists, and differs
            <user username='b'/>                      | 400 | Line 3: <user> needs the attribute 'password'
            <user username='FIRST' password='x'/>     | 400 | differ only in letter case
            <user username='sluice' password='x'/>    | 409 | The audit trail
            <user                                     | 400 | Line 4:
            """)
    void aFaultLeavesNothingImported(String element, int status, String why) {
        var refusal = sendElements("", "<user username='first' password='long enough'/>\n" + element);

        assertThat(refusal.expect(status).field("detail")).contains(why);
        rest.get("/api/v1/users/first").expect(404);
    }

    @Test
    void nothingOutsideTheFileIsRead(@TempDir Path temp) throws IOException {
        Path outside = Files.writeString(temp.resolve("more.xml"), "<user username='outside' password='long enough'/>");
        String file = "<!DOCTYPE azkaban-users [<!ENTITY more SYSTEM '%s'>]><azkaban-users>&more;</azkaban-users>"
                .formatted(outside.toUri());

        assertThat(send("", file.getBytes(UTF_8)).expect(400).field("detail")).contains("DOCTYPE");
        rest.get("/api/v1/users/outside").expect(404);
    }

    @Test
    void aFormIsRefusedWithTheWayToSendTheFile() {
        var refusal = rest.post("/api/v1/users/import", "multipart/form-data; boundary=x", "--x--\r\n".getBytes(UTF_8));

        assertThat(refusal.expect(400).field("detail")).contains("not a form", "--data-binary");
    }

    @Test
    void aFilePastTheLimitIsRefusedByItsName() {
        assertThat(sendElements("", " ".repeat(1 << 20)).expect(413).field("detail"))
                .contains("sluice.limits.users-file-size");
    }

    private static Client.Answer sendElements(String query, String elements) {
        return send(query, ("<azkaban-users>\n" + elements + "\n</azkaban-users>").getBytes(UTF_8));
    }

    /** Labelled as curl labels it. */
    private static Client.Answer send(String query, byte[] file) {
        return rest.post("/api/v1/users/import" + query, "application/x-www-form-urlencoded", file);
    }
}
