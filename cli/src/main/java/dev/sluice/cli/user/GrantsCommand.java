package dev.sluice.cli.user;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.ProjectView;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "grants",
        description = "Show and set who may do what in a project.",
        footer = "sluice grants set sales ana read execute")
public final class GrantsCommand extends RemoteCommand {

    static final class Holder {
        @Parameters(index = "0", paramLabel = "PROJECT")
        private String project;

        @Parameters(index = "1", paramLabel = "NAME", description = "A user, or with --group a group.")
        private String name;

        @Option(names = "--group", description = "NAME is a group.")
        private boolean isGroup;

        Grant.Kind kind() {
            return isGroup ? Grant.Kind.GROUP : Grant.Kind.USER;
        }

        Route route() {
            return Route.to("/projects/{}/grants", project);
        }
    }

    @Command(description = "List a project's grants.", footer = "sluice grants list sales")
    void list(@Parameters(paramLabel = "PROJECT") String project) {
        show(server().get(Route.to("/projects/{}", project), ProjectView.class));
    }

    @Command(
            description = "Give a user or a group these permissions, in place of those that they had.",
            footer = {"sluice grants set sales ana read execute", "sluice grants set sales finance read --group"})
    void set(
            @Mixin Holder holder,
            @Parameters(
                            index = "2..*",
                            arity = "1..*",
                            split = ",",
                            paramLabel = "PERMISSION",
                            description = "read, write, execute, schedule or admin.")
                    List<Permission> permissions) {
        show(server().put(holder.route(), new Grant(holder.kind(), holder.name, permissions), ProjectView.class));
    }

    @Command(description = "Take away the grant of a user or a group.", footer = "sluice grants remove sales ana")
    void remove(@Mixin Holder holder) {
        Route route = holder.route().with("kind", holder.kind()).with("name", holder.name);
        show(server().call(new Request("DELETE", route), ProjectView.class));
    }

    private void show(ProjectView project) {
        reportAll(
                project.grants(),
                "The project has no grants that you may see.",
                new Table("KIND", "NAME", "PERMISSIONS"),
                (table, it) -> table.row(it.kind(), it.name(), it.permissions()));
    }
}
