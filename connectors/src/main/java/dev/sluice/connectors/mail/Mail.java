package dev.sluice.connectors.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import jakarta.mail.Address;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePart;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An {@code email} job. The mail goes to all of its recipients or to none, so that a retry repeats it for nobody.
 *
 * @param html may be empty
 */
public record Mail(MailServer server, People people, String subject, String text, String html, List<String> attachments)
        implements Call {

    public record People(Mailbox from, List<Mailbox> to, List<Mailbox> cc, List<Mailbox> bcc, List<Mailbox> replyTo)
            implements Serializable {}

    @Override
    public List<String> libraries() {
        return server.libraries();
    }

    @Override
    public String make() throws MessagingException, IOException {
        Session session = server.session();
        MimeMessage mail = compose(session);
        var recipients = new ArrayList<>(people.to());
        recipients.addAll(people.cc());
        recipients.addAll(people.bcc());
        try {
            // The connection ends with the JVM. A goodbye that fails must not fail a mail that has been taken.
            server.connect(session).sendMessage(mail, addresses(recipients));
        } catch (MessagingException e) {
            throw CallException.because("The mail server %s did not take the mail".formatted(server), e);
        }
        System.out.println("Sent to "
                + String.join(", ", recipients.stream().map(Mailbox::address).toList()) + ".");
        return Json.NO_OUTPUTS;
    }

    private MimeMessage compose(Session session) throws MessagingException, IOException {
        // The message's id then ends in the sender's domain, and does not name this machine and its user.
        session.getProperties().setProperty("mail.from", people.from().address());
        var mail = new MimeMessage(session);
        mail.addFrom(addresses(List.of(people.from())));
        mail.addRecipients(RecipientType.TO, addresses(people.to()));
        mail.addRecipients(RecipientType.CC, addresses(people.cc()));
        mail.setReplyTo(addresses(people.replyTo()));
        mail.setSubject(subject, UTF_8.name());
        mail.setHeader("Auto-Submitted", "auto-generated");
        if (attachments.isEmpty()) {
            writeBody(mail);
        } else {
            var body = new MimeBodyPart();
            writeBody(body);
            var parts = new MimeMultipart(body);
            for (String path : attachments) {
                parts.addBodyPart(attachment(new File(path)));
            }
            mail.setContent(parts);
        }
        mail.saveChanges();
        return mail;
    }

    private void writeBody(MimePart part) throws MessagingException {
        if (html.isEmpty()) {
            part.setText(text, UTF_8.name());
        } else if (text.isEmpty()) {
            part.setText(html, UTF_8.name(), "html");
        } else {
            var plain = new MimeBodyPart();
            plain.setText(text, UTF_8.name());
            var rich = new MimeBodyPart();
            rich.setText(html, UTF_8.name(), "html");
            part.setContent(new MimeMultipart("alternative", plain, rich));
        }
    }

    private static MimeBodyPart attachment(File file) throws MessagingException, IOException {
        if (!file.isFile() || !file.canRead()) {
            throw new CallException(
                    "The attachment '%s' is not a file that can be read, so no mail was sent.".formatted(file));
        }
        var part = new MimeBodyPart();
        String type = URLConnection.guessContentTypeFromName(file.getName());
        part.attachFile(file, Objects.requireNonNullElse(type, "application/octet-stream"), "base64");
        part.setFileName(file.getName().replaceAll("\\p{Cntrl}", " "));
        return part;
    }

    private static Address[] addresses(List<Mailbox> mailboxes) throws IOException {
        var addresses = new ArrayList<Address>();
        for (Mailbox box : mailboxes) {
            addresses.add(new InternetAddress(box.address(), box.name().isEmpty() ? null : box.name(), UTF_8.name()));
        }
        return addresses.toArray(Address[]::new);
    }
}
