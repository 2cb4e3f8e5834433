package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.JobSpec;
import jakarta.mail.Multipart;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.helper.SimpleMessageListener;
import org.subethamail.smtp.server.SMTPServer;

class EmailJobTest extends ConnectedScenario {
    private static final String PASSWORD = "the mail password";

    private record Delivery(String recipient, byte[] content) {}

    private final List<Delivery> deliveries = new CopyOnWriteArrayList<>();
    private final List<String> logins = new CopyOnWriteArrayList<>();
    private SMTPServer server;

    @BeforeEach
    void startServer() {
        server = SMTPServer.port(0)
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("localhost")
                .requireAuth()
                .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, password, context) -> {
                    logins.add(user);
                    if (!password.equals(PASSWORD)) {
                        throw new LoginFailedException();
                    }
                }))
                .simpleMessageListener(new SimpleMessageListener() {
                    @Override
                    public boolean accept(String from, String recipient) {
                        return !recipient.startsWith("gone@");
                    }

                    @Override
                    public void deliver(String from, String recipient, InputStream data) throws IOException {
                        deliveries.add(new Delivery(recipient, data.readAllBytes()));
                    }
                })
                .build();
        server.start();
        connect("mail", "smtp", "host", "127.0.0.1", "port", "" + server.getPortAllocated(), "security", "None");
        connect("mail", "smtp", "user", "etl", "password", PASSWORD, "from", "Données <etl@example.org>");
    }

    @AfterEach
    void stopServer() {
        server.stop();
    }

    private static JobSpec mailTo(String to) {
        return job("email", "connection", "mail", "to", to, "subject", "Orders");
    }

    @Test
    void valuesStayTextInHeadersAndInHtml() throws Exception {
        Files.write(work.resolve("re port.csv"), new byte[] {'a', '\n', -1});
        JobSpec job = job(
                "email",
                "connection",
                "mail",
                "to",
                "${v} <ann@example.org>; \"Lee, Bo\" <bo@example.org>",
                "bcc",
                "${team}",
                "subject",
                "Re: ${v}",
                "text",
                "${v}",
                "html",
                "<p>${v}</p>",
                "attach",
                "re port.csv");

        outputsOf(withData(job, "v", AWKWARD, "team", "cy@example.org, di@example.org", "cc", "eve@example.org"));

        assertThat(deliveries)
                .extracting(Delivery::recipient)
                .containsExactly("ann@example.org", "bo@example.org", "cy@example.org", "di@example.org");
        var mail =
                new MimeMessage(null, new ByteArrayInputStream(deliveries.get(0).content()));
        String oneLine = AWKWARD.replace("\r\n", " ");
        assertThat(mail.getSubject()).isEqualTo("Re: " + oneLine);
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat(mail.getAllRecipients())
                .extracting(it -> ((InternetAddress) it).getPersonal())
                .containsExactly(oneLine, "Lee, Bo");
        assertThat(((InternetAddress) mail.getFrom()[0]).getPersonal()).isEqualTo("Données");
        var parts = (Multipart) mail.getContent();
        var bodies = (Multipart) parts.getBodyPart(0).getContent();
        assertThat(bodies.getBodyPart(0).getContent()).isEqualTo(AWKWARD);
        assertThat(bodies.getBodyPart(1).getContent())
                .asString()
                .contains("&lt;b&gt;&amp;x")
                .doesNotContain("<b>");
        assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("re port.csv");
        assertThat(parts.getBodyPart(1).getInputStream()).hasBinaryContent(new byte[] {'a', '\n', -1});
    }

    @Test
    void aMailGoesToAllOrToNobody() {
        assertThat(failureOf(mailTo("ann@example.org, gone@example.org"))).contains("did not take the mail", "gone@");
        assertThat(failureOf(withData(mailTo("${v}@example.org"), "v", "eve@example.net, ann")))
                .contains("is not a mail address");
        assertThat(failureOf(job("email", "connection", "mail", "to", "a@example.org", "subject", "s", "attach", "x")))
                .contains("The attachment 'x' is not a file");
        assertThat(deliveries).isEmpty();
    }

    @Test
    void byDefaultThePasswordIsNotSentWithoutEncryption() {
        vault.remove("connection.mail.security");

        assertThat(failureOf(mailTo("ann@example.org"))).contains("STARTTLS is required");
        assertThat(logins).isEmpty();
    }

    @Test
    void theTestOfAConnectionLogsInAndSendsNothing() throws IOException {
        assertThat(outputsOf(testOf("mail")).get("message")).startsWith("Logged in to 127.0.0.1:");
        connect("mail", "smtp", "password", "not the password");
        assertThat(failureOf(testOf("mail"))).contains("535");
        assertThat(deliveries).isEmpty();
    }
}
