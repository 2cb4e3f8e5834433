package dev.sluice.cli.secret;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Consent;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.secret.VariableRequest;
import dev.sluice.contracts.secret.VariableView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "variables",
        description = "List, get, set and delete a project's variables.",
        footer = "sluice variables set sales region eu")
public final class VariablesCommand extends RemoteCommand {

    @Command(description = "List the variables that a project's jobs may use.", footer = "sluice variables list sales")
    void list(@Parameters(paramLabel = "PROJECT") String project) {
        reportAll(
                server().list(Route.to("/projects/{}/variables", project), VariableView.class),
                "The project has no variables.",
                new Table("NAME", "PROJECT", "CHANGED", "BY", "VALUE"),
                (table, it) -> table.row(it.name(), it.project(), it.updatedAt(), it.updatedBy(), it.value()));
    }

    @Command(description = "Print a variable's value.", footer = "sluice variables get sales region")
    void get(@Mixin Stored variable) {
        VariableView found = server().get(variable.in("variables"), VariableView.class);
        if (wantsJson()) {
            printJson(found);
        } else {
            terminal().show(found.value() + "\n");
        }
    }

    @Command(description = "Set a variable.", footer = "sluice variables set sales region eu")
    void set(
            @Mixin Stored.Described variable,
            @Parameters(
                            index = "2",
                            paramLabel = "VALUE",
                            arity = "0..1",
                            description = "Default: asked for, or standard input.")
                    @Nullable
                    String given) {
        Server server = server();
        String value = given == null ? terminal().readSecret("Value of " + variable.name) : given;
        var request = new VariableRequest(value, variable.description, variable.sharedWith());
        VariableView saved = server.put(variable.in("variables"), request, VariableView.class);
        report(saved, "Saved variable %s in %s.", saved.name(), saved.project());
    }

    @Command(description = "Delete a variable.", footer = "sluice variables delete sales region --yes")
    void delete(@Mixin Stored variable, @Mixin Consent consent) {
        consent.ask(terminal(), "Delete variable %s of %s?".formatted(variable.name, variable.project));
        delete(variable.in("variables"), "variable", variable.name);
    }
}
