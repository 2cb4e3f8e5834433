package dev.sluice.cli.secret;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Consent;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.secret.SecretRequest;
import dev.sluice.contracts.secret.SecretView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "secrets",
        description = "List, set and delete a project's secrets.",
        footer = "sluice secrets set sales api-key")
public final class SecretsCommand extends RemoteCommand {

    @Command(
            description = "List the secrets that a project's jobs may use, without their values.",
            footer = "sluice secrets list sales")
    void list(@Parameters(paramLabel = "PROJECT") String project) {
        reportAll(
                server().list(Route.to("/projects/{}/secrets", project), SecretView.class),
                "The project has no secrets.",
                new Table("NAME", "PROJECT", "CHANGED", "BY", "SHARED WITH", "DESCRIPTION"),
                (table, it) -> table.row(
                        it.name(), it.project(), it.updatedAt(), it.updatedBy(), it.sharedWith(), it.description()));
    }

    @Command(
            description = "Set a secret to what you type unseen, or to standard input without its last line break.",
            footer = {"sluice secrets set sales api-key", "sluice secrets set sales ssh-key < id_ed25519"})
    void set(
            @Mixin Stored.Described secret,
            @Parameters(index = "2", arity = "0..1", hidden = true) @Nullable String misplaced,
            @Option(names = "--keep-value", description = "Change only the description or the sharing.")
                    boolean keepValue) {
        if (misplaced != null) {
            throw new Misuse(
                    "Other users and your shell's history see arguments. Leave the value out, and type it or pipe it in.");
        }
        Server server = server();
        String value = keepValue ? null : terminal().readSecret("Value of " + secret.name);
        SecretView saved = server.put(
                secret.in("secrets"),
                new SecretRequest(value, secret.description, secret.sharedWith()),
                SecretView.class);
        report(saved, "Saved secret %s in %s.", saved.name(), saved.project());
    }

    @Command(description = "Delete a secret.", footer = "sluice secrets delete sales api-key --yes")
    void delete(@Mixin Stored secret, @Mixin Consent consent) {
        consent.ask(terminal(), "Delete secret %s of %s?".formatted(secret.name, secret.project));
        delete(secret.in("secrets"), "secret", secret.name);
    }
}
