package dev.sluice.scheduler.alert.send;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.alert.ChannelType;
import dev.sluice.platform.security.Hmac;
import dev.sluice.scheduler.delivery.Http;
import dev.sluice.scheduler.delivery.Outcome;
import dev.sluice.scheduler.receiver.WebServer;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The chats' signatures that are expected here were worked out with {@code openssl dgst}. */
class WebhooksTest {
    private static final Message ALERT = Samples.failure("daily", "no such table");
    private static final Webhooks WEBHOOKS = new Webhooks(
            new Http(port -> List.of()), Clock.fixed(Instant.ofEpochSecond(1_700_000_000), ZoneOffset.UTC));

    @AutoClose
    private final WebServer server = new WebServer();

    private Outcome send(ChannelType type, String secret, Message message) throws InterruptedException {
        return WEBHOOKS.send(message, type, new Hook(server.url("/hook?access_token=TOKEN"), secret));
    }

    private WebServer.Request sent(ChannelType type, String secret, Message message) throws InterruptedException {
        send(type, secret, message);
        return server.requestsTo("/hook").get(0);
    }

    @Test
    void plainJsonIsSignedTogetherWithTheTime() throws Exception {
        WebServer.Request request = sent(ChannelType.WEBHOOK, "SECret", Samples.failure("日报", "no such table"));

        assertThat(request.headers().getFirst("Sluice-Timestamp")).isEqualTo("1700000000");
        assertThat(request.headers().getFirst("Sluice-Signature"))
                .isEqualTo("sha256=" + HexFormat.of().formatHex(Hmac.sha256("SECret", "1700000000." + request.body())));
        assertThat(request.json().at("/id").asString())
                .isEqualTo(request.headers().getFirst("Idempotency-Key"));
        assertThat(request.json().at("/about/flow").asString()).isEqualTo("日报");
        assertThat(request.json().at("/raisedAt").asString()).isEqualTo("2019-06-03T04:05:06Z");
    }

    @Test
    void slackGetsNoMarkupAndNoMentionFromALog() throws Exception {
        String text = sent(ChannelType.SLACK, "", Samples.failure("daily", "``` <!channel> @here & *all*"))
                .json()
                .at("/text")
                .asString();

        assertThat(text)
                .startsWith("```\nFlow 'daily' has FAILED on Sluice\n")
                .endsWith("*all*\n```\n<" + Samples.LINK.replace("&", "&amp;") + ">")
                .contains("&lt;!channel&gt;")
                .doesNotContain("@here");
        assertThat(text.split("```", -1)).hasSize(3);
    }

    @Test
    void dingTalkIsSignedInTheUrl() throws Exception {
        WebServer.Request request = sent(ChannelType.DINGTALK, "SECret", ALERT);

        assertThat(request.uri().getRawQuery())
                .isEqualTo(
                        "access_token=TOKEN&timestamp=1700000000000&sign=F55vlsAdc0a3mVDx%2F8L2Nr6l%2Bp28jgN7eSHFXdvW9I4%3D");
        assertThat(request.json().at("/msgtype").asString()).isEqualTo("text");
        assertThat(request.json().at("/text/content").asString())
                .contains(ALERT.subject(), "no such table", Samples.LINK);
    }

    @Test
    void feishuIsSignedInTheBody() throws Exception {
        JsonNode body = sent(ChannelType.FEISHU, "SECret", ALERT).json();

        assertThat(body.at("/timestamp").asString()).isEqualTo("1700000000");
        assertThat(body.at("/sign").asString()).isEqualTo("5iSV9Pr3uPe5co6u1yZRRkYDEYGNySKiq4yfM953e9A=");
        assertThat(body.at("/msg_type").asString()).isEqualTo("post");
        assertThat(body.at("/content/post/zh_cn/title").asString()).isEqualTo(ALERT.subject());
        assertThat(body.at("/content/post/zh_cn/content/0/0/text").asString()).contains("no such table");
        assertThat(body.at("/content/post/zh_cn/content/1/0/href").asString()).isEqualTo(Samples.LINK);
    }

    @ParameterizedTest
    @EnumSource(names = {"DINGTALK", "FEISHU"})
    void aChatWithNoSecretGetsNoSignature(ChannelType type) throws Exception {
        WebServer.Request request = sent(type, "", ALERT);

        assertThat(request.uri().getQuery()).isEqualTo("access_token=TOKEN");
        assertThat(request.json().has("sign")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            WEBHOOK  | 200 | thanks                           | false |
            WEBHOOK  | 301 | moved                            | false | HTTP 301
            WEBHOOK  | 404 | no /hook?access_token=TOKEN here | false | HTTP 404
            WEBHOOK  | 429 | later                            | true  | HTTP 429
            SLACK    | 200 | ok                               | false |
            SLACK    | 410 | channel_is_archived              | false | HTTP 410: channel_is_archived
            DINGTALK | 200 | {"errcode":0,"errmsg":"ok"}      | false |
            DINGTALK | 200 | {"errcode":410100}               | true  | DingTalk error 410100: the robot is being sent too many messages
            DINGTALK | 200 | {"errcode":7,"errmsg":"TOKEN"}   | false | DingTalk error 7: the message was not taken
            DINGTALK | 200 | <html>                           | false | the reply is not one of DingTalk's
            FEISHU   | 200 | {"code":0,"msg":"success"}       | false |
            FEISHU   | 200 | {"code":11232}                   | true  | Feishu error 11232: the bot is being sent too many messages
            FEISHU   | 400 | {"code":19021}                   | false | Feishu error 19021: check the bot's secret, and this machine's clock
            FEISHU   | 502 | <html>                           | true  | HTTP 502
            """)
    void theReplySaysWhetherItArrivedAndWhetherToTryAgain(
            ChannelType type, int status, String body, boolean mayPass, String error) throws Exception {
        server.answer("/hook", status, body);

        assertThat(send(type, "SECret", ALERT)).isEqualTo(new Outcome(error, mayPass));
    }

    @Test
    void aHugeReplyIsNotReadToItsEnd() throws Exception {
        server.answer("/hook", 200, "x".repeat(20_000_000));

        assertThat(send(ChannelType.SLACK, "", ALERT)).isEqualTo(Outcome.DELIVERED);
    }

    @Test
    void aReceiverThatIsDownIsTriedAgain() throws Exception {
        server.close();

        assertThat(send(ChannelType.SLACK, "", ALERT))
                .isEqualTo(Outcome.notNow("the host is unknown or takes no connections"));
    }
}
