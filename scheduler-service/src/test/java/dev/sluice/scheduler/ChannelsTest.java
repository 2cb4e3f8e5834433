package dev.sluice.scheduler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.alert.AlertDefaults;
import dev.sluice.contracts.alert.Receipt;
import dev.sluice.contracts.alert.TestAlert;
import dev.sluice.flow.plan.AlertKind;
import dev.sluice.platform.security.SecretBox;
import dev.sluice.scheduler.rows.Rows;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.http.HttpMethod;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.mock.env.MockEnvironment;
import tools.jackson.databind.json.JsonMapper;

class ChannelsTest extends AlertScenario {
    private List<Receipt> test(String recipient) {
        return List.of(call(HttpMethod.POST, "/test")
                .body(new TestAlert(recipient))
                .retrieve()
                .body(Receipt[].class));
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aUrlAndASecretAreInNoReplyNoTableAndNoLog(CapturedOutput log) {
        String robot = channel("robot");
        web.answer("/send", 503, "");
        var replies = new StringBuilder(save(
                "/channels/" + robot,
                Map.of("type", "dingtalk", "url", web.url("/send?access_token=HUSH1"), "secret", "HUSH2")));
        uploadWithRecipients("alerts: {failure: [robot#]}\n" + CHAIN);
        failedRun();
        awaitReceipt(robot, Receipt.State.RETRYING);

        assertThat(everythingStored()).contains("channel " + robot).doesNotContain("HUSH", web.url(""));

        web.answer("/send", 200, "{\"errcode\": 310000, \"errmsg\": \"HUSH1 is not valid\"}");
        assertThat(awaitReceipt(robot, Receipt.State.GIVEN_UP).error()).contains("310000");
        replies.append(get("/api/v1/alerts/channels", String.class)).append(alerts());
        assertThat(replies).contains("\"signed\":true").doesNotContain("HUSH", web.url(""));
        eventually().until(() -> log.getAll().contains("to channel " + robot));
        assertThat(log.getAll()).doesNotContain("HUSH");
        assertThat(web.requestsTo("/send").get(0).uri().getQuery()).startsWith("access_token=HUSH1&timestamp=");
    }

    private String everythingStored() {
        JdbcClient sql = scheduler.bean(JdbcClient.class);
        return Stream.of(
                        "select schema_to_xml('public', false, false, '')::text",
                        "select encode(sealed, 'escape') from alert_channel where sealed is not null")
                .flatMap(query -> sql.sql(query).query(String.class).list().stream())
                .collect(joining());
    }

    @Test
    void aTestSaysWhatCameOfItForEachAddress() {
        Scheduler.MAIL.refusals.put(address("full"), 452);
        save(
                "/channels/" + channel("Team"),
                Map.of("type", "mail", "addresses", List.of(address("ana"), address("full"))));

        assertThat(test(channel("TEAM")))
                .extracting(Receipt::state)
                .containsExactly(Receipt.State.SENT, Receipt.State.GIVEN_UP);
        assertThat(awaitMails("ana", 1).get(0).subject()).isEqualTo("Test alert from Sluice");

        assertThat(test(webhook("hook"))).extracting(Receipt::state).containsExactly(Receipt.State.SENT);
        assertThat(web.requestsTo("/hook").get(0).json().at("/kind").asString()).isEqualTo("TEST");
    }

    @Test
    void aChannelThatCannotBeDecryptedAsksToBeSavedAgain() {
        String hook = webhook("hook");
        var other = new SecretBox(
                new MockEnvironment().withProperty(SecretBox.SETTING, "another installation's key"), "any");
        scheduler.bean(Rows.class).update("update alert_channel set sealed = ? where name = ?", other.seal("{}"), hook);

        assertThat(test(hook).get(0).error()).contains("sluice.encryption-keys", "save it again");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a b | {"type": "mail", "addresses": ["a@example.org"]}                      | A channel's name
            bad | {"type": "mail"}                                                      | needs 'addresses'
            bad | {"type": "mail", "addresses": ["a@example.org, b@example.org"]}       | is not a mail address
            bad | {"type": "mail", "addresses": ["a@example.org"], "secret": "HUSH"}    | takes no 'url'
            bad | {"type": "feishu"}                                                    | needs a 'url'
            bad | {"type": "feishu", "url": "ftp://127.0.0.1/HUSH"}                     | needs a 'url'
            bad | {"type": "feishu", "url": "http://me:HUSH@127.0.0.1/"}                | no user name
            bad | {"type": "webhook", "url": "http://127.0.0.1/", "secret": "HUSH"}     | at least 16
            bad | {"type": "slack", "url": "http://127.0.0.1/", "secret": "HUSH"}       | takes no 'secret'
            bad | {"type": "pigeon", "secret": "HUSH"}                                  | DINGTALK
            """)
    void aChannelThatCouldNeverWorkIsRefused(String name, String body, String cause) {
        assertThat(refusal(() -> save("/channels/" + name, JsonMapper.shared().readTree(body))))
                .startsWith("INVALID_REQUEST")
                .contains(cause)
                .doesNotContain("HUSH");
        assertThat(refusal(() -> get("/api/v1/alerts/channels/" + name, String.class)))
                .startsWith("NOT_FOUND");
    }

    @Test
    void defaultsTakeOnlyRecipientsThatExist() {
        upload(CHAIN);
        String path = "/defaults?project=" + project;
        save(path, Map.of("recipients", Map.of("FAILURE", List.of(" " + address("Ops")))));

        assertThat(refusal(() -> save(path, Map.of("recipients", Map.of("FAILURE", List.of("typo"))))))
                .contains("There is no channel 'typo'");
        assertThat(refusal(() -> save(path, Map.of("recipients", Map.of("FAILURE", List.of("mailto:ops"))))))
                .contains("'ops' is not a mail address");
        assertThat(get("/api/v1/alerts" + path, AlertDefaults.class).recipients())
                .isEqualTo(Map.of(AlertKind.FAILURE, List.of("mailto:" + address("ops"))));
        assertThat(get("/api/v1/alerts/defaults", AlertDefaults.class).recipients())
                .isEmpty();
    }
}
