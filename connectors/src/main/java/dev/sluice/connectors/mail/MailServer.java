package dev.sluice.connectors.mail;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import java.util.List;
import java.util.Properties;

/**
 * As a call, this is the test of an {@code smtp} connection: it logs in and sends nothing.
 *
 * @param user empty for no login
 */
public record MailServer(String host, int port, Security security, String user, String password) implements Call {
    private static final String TIMEOUT_MILLIS = "60000";

    public enum Security {
        STARTTLS,
        TLS,
        NONE
    }

    @Override
    public List<String> libraries() {
        return List.of(
                "jakarta.mail.Session",
                "jakarta.activation.DataSource",
                "org.eclipse.angus.mail.smtp.SMTPTransport",
                "org.eclipse.angus.activation.MailcapFile");
    }

    @Override
    public String make() throws MessagingException {
        connect(session()).close();
        return Json.message((user.isEmpty() ? "Connected to " : "Logged in to ") + this + ".");
    }

    Session session() {
        var options = new Properties();
        options.setProperty("mail.smtp.auth", Boolean.toString(!user.isEmpty()));
        options.setProperty("mail.smtp.starttls.enable", Boolean.toString(security == Security.STARTTLS));
        options.setProperty("mail.smtp.starttls.required", Boolean.toString(security == Security.STARTTLS));
        options.setProperty("mail.smtp.ssl.enable", Boolean.toString(security == Security.TLS));
        options.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        options.setProperty("mail.smtp.socketFactory.fallback", "false");
        options.setProperty("mail.smtp.connectiontimeout", TIMEOUT_MILLIS);
        options.setProperty("mail.smtp.timeout", TIMEOUT_MILLIS);
        options.setProperty("mail.smtp.writetimeout", TIMEOUT_MILLIS);
        options.setProperty("mail.smtp.quitwait", "false");
        return Session.getInstance(options);
    }

    Transport connect(Session session) {
        try {
            Transport transport = session.getTransport("smtp");
            transport.connect(host, port, user.isEmpty() ? null : user, user.isEmpty() ? null : password);
            return transport;
        } catch (MessagingException e) {
            throw CallException.because("Cannot connect to the mail server " + this, e);
        }
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
