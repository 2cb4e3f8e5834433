package dev.sluice.jobs.mail;

import dev.sluice.connectors.mail.Mail;
import dev.sluice.connectors.mail.Mailbox;
import dev.sluice.flow.properties.Settings;
import dev.sluice.flow.template.Template;
import dev.sluice.jobs.child.ChildJob;
import dev.sluice.jobs.child.ChildJvm;
import dev.sluice.jobs.child.Markup;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.util.List;

/** Sends one mail. */
public final class EmailJob implements ChildJob {

    @Override
    public String name() {
        return "email";
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        Settings settings = job.properties().settings();
        Connection connection = job.connection(settings.require("connection"), Smtp.KIND);
        var people = new Mail.People(
                Smtp.sender(connection),
                mailboxes(settings, "to"),
                mailboxes(settings, "cc"),
                mailboxes(settings, "bcc"),
                mailboxes(settings, "replyTo"));
        if (people.to().isEmpty() && people.cc().isEmpty() && people.bcc().isEmpty()) {
            throw new JobException("The mail has no recipient", "give 'to' an address");
        }
        var mail = new Mail(
                Smtp.server(connection),
                people,
                Mailboxes.oneLine(settings.require("subject")),
                Template.of(settings, "text").fill(),
                Template.of(settings, "html").fill(Markup::escape),
                Template.of(settings, "attach").items().stream()
                        .map(Template::fill)
                        .toList());
        return ChildJvm.launch(job, mail);
    }

    private static List<Mailbox> mailboxes(Settings settings, String key) {
        return Mailboxes.all(Template.of(settings, key), key);
    }
}
