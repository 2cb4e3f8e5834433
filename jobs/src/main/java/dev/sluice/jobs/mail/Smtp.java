package dev.sluice.jobs.mail;

import dev.sluice.connectors.mail.MailServer;
import dev.sluice.connectors.mail.MailServer.Security;
import dev.sluice.connectors.mail.Mailbox;
import dev.sluice.flow.template.Template;
import dev.sluice.jobs.child.ChildJvm;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.ConnectionKind;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.util.Locale;
import org.apache.commons.lang3.EnumUtils;

/** The kind of connection for a mail server. */
public final class Smtp implements ConnectionKind {
    static final String KIND = "smtp";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Launch test(JobContext job, Connection connection) throws IOException {
        sender(connection);
        return ChildJvm.launch(job, server(connection));
    }

    static MailServer server(Connection connection) {
        String written = connection.get("security", "").strip();
        Security security = written.isEmpty()
                ? Security.STARTTLS
                : EnumUtils.getEnum(Security.class, written.toUpperCase(Locale.ROOT));
        if (security == null) {
            throw new JobException(
                    "The security of the connection '%s' cannot be '%s'".formatted(connection.name(), written),
                    "use one of starttls, tls, none");
        }
        int usualPort = switch (security) {
            case STARTTLS -> 587;
            case TLS -> 465;
            case NONE -> 25;
        };
        return new MailServer(
                connection.require("host").strip(),
                connection.port(usualPort),
                security,
                connection.get("user", "").strip(),
                connection.get("password", ""));
    }

    static Mailbox sender(Connection connection) {
        return Mailboxes.one(Template.literal(connection.require("from")).strip(), "from");
    }
}
