package dev.sluice.cli.imports;

import static java.util.stream.Collectors.toMap;

import dev.sluice.cli.azkaban.AzkabanProject;
import dev.sluice.cli.azkaban.Timetables;
import dev.sluice.cli.imports.Merge.Thing;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.contracts.imports.ImportRequest;
import dev.sluice.contracts.imports.ImportView;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectDescription;
import dev.sluice.contracts.project.ProjectView;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Brings one project in line with Azkaban. */
final class ProjectImport {
    private static final Thing LIMIT = new Thing("job limit", "");
    private static final Thing DESCRIPTION = new Thing("description", "");

    private final Move move;
    private final Target sluice;
    private final AzkabanProject theirs;
    private final String name;
    private final Findings findings;

    ProjectImport(Move move, AzkabanProject theirs, Findings findings) {
        this.move = move;
        this.sluice = move.sluice();
        this.theirs = theirs;
        this.name = theirs.name();
        this.findings = findings;
    }

    void run(Timetables timetables) {
        ImportView earlier = sluice.importOf(name).orElse(null);
        ProjectView present = sluice.project(name).orElse(null);
        if (earlier != null && !earlier.source().equals(move.source())) {
            findings.fail("It was imported from %s. If that is this Azkaban, give that --url.", earlier.source());
        } else if (earlier != null && earlier.cutOverAt() != null) {
            findings.note("It has been cut over, and is left as it is.");
            CutOver.stillScheduled(timetables, theirs)
                    .forEach(how -> findings.fail("It has been cut over, but may run twice. %s", how));
        } else if (earlier == null && present != null && !isJustCreated(present)) {
            findings.fail(
                    "Sluice has a project of this name that was not imported. Delete that one, or leave this out.");
        } else {
            // First, so that nothing is made for a project that cannot be run.
            try (var upload = Upload.fetch(theirs, move, findings)) {
                if (!findings.hasFailed()) {
                    bringOver(upload, earlier, present, timetables);
                }
            }
        }
    }

    /** As a break right after its creation leaves it. */
    private boolean isJustCreated(ProjectView project) {
        return project.version() == null && project.createdBy().equals(sluice.caller());
    }

    private void bringOver(
            Upload upload, @Nullable ImportView earlier, @Nullable ProjectView present, Timetables timetables) {
        Notes notes = earlier == null ? Notes.blank(move, name) : Notes.of(move, name);
        var merge = new Merge(move, notes, findings);
        ProjectView ours = earlier == null ? begin(present, merge, notes) : present;
        Integer threads = move.jobThreads();
        if (earlier != null && threads != null) {
            merge.offer(LIMIT, threads, Objects.requireNonNullElse(earlier.jobThreads(), 0), () -> hold(threads));
        }
        theirs.description()
                .ifPresent(text -> merge.offer(
                        DESCRIPTION,
                        StringUtils.defaultIfEmpty(text, null),
                        ours == null ? null : StringUtils.defaultIfEmpty(ours.description(), null),
                        () -> sluice.put(Route.to("/projects/{}/description", name), new ProjectDescription(text))));
        grants(merge, ours == null ? List.of() : ours.grants());
        proxyUsers(merge, ours == null ? List.of() : ours.proxyUsers());

        var flows = new FlowImport(move, theirs, upload, merge, findings);
        List<String> shared = flows.run(ours == null ? null : ours.version());
        new ScheduleImport(move, theirs, upload, merge, notes, findings).run(timetables, ours != null);
        notes.save();
        new HistoryImport(move, theirs, upload, findings).run(shared, earlier != null);
    }

    /**
     * Makes the project, and has its schedules held before it can get any.
     *
     * @return null in a dry run
     */
    private @Nullable ProjectView begin(@Nullable ProjectView present, Merge merge, Notes notes) {
        int threads = Objects.requireNonNullElse(move.jobThreads(), Move.USUAL_JOB_THREADS);
        merge.agree(LIMIT, threads);
        findings.changed("project", 1);
        if (move.dryRun()) {
            return null;
        }
        Server server = sluice.server();
        ProjectView made = present == null
                ? server.post(Route.to("/projects"), new NewProject(name, null), ProjectView.class)
                : present;
        // What its creator gets is not Azkaban's.
        String creator = sluice.caller();
        if (made.grants().stream()
                .anyMatch(it -> it.kind() == Grant.Kind.USER && it.name().equals(creator))) {
            server.delete(Route.to("/projects/{}/grants", name)
                    .with("kind", Grant.Kind.USER)
                    .with("name", creator));
        }
        ProjectView bare = server.call(
                new Request("DELETE", Route.to("/projects/{}/proxy-users", name).with("name", creator)),
                ProjectView.class);
        notes.save();
        hold(threads);
        return bare;
    }

    private void hold(int jobThreads) {
        sluice.put(
                Route.to("/imports/projects/{}", name),
                new ImportRequest(move.source(), jobThreads == 0 ? null : jobThreads));
    }

    private void grants(Merge merge, List<Grant> present) {
        Map<Thing, Grant> wanted = byHolder(theirs.grants());
        Map<Thing, Grant> ours = byHolder(present);
        Route route = Route.to("/projects/{}/grants", name);
        Stream.concat(theirs.grants().stream(), present.stream().filter(it -> !wanted.containsKey(thing(it))))
                .forEach(grant -> {
                    Thing thing = thing(grant);
                    Runnable write = wanted.containsKey(thing)
                            ? () -> sluice.put(route, grant)
                            : () -> sluice.server()
                                    .delete(route.with("kind", grant.kind()).with("name", grant.name()));
                    merge.offer(thing, state(wanted.get(thing)), state(ours.get(thing)), write);
                });
    }

    private void proxyUsers(Merge merge, List<String> ours) {
        List<String> wanted = theirs.proxyUsers().stream()
                .map(String::strip)
                .filter(user -> !user.isEmpty())
                .toList();
        Stream.concat(wanted.stream(), ours.stream()).distinct().forEach(user -> {
            var request = new Request(
                    wanted.contains(user) ? "PUT" : "DELETE",
                    Route.to("/projects/{}/proxy-users", name).with("name", user));
            merge.offer(
                    proxyUser(user),
                    wanted.contains(user) ? true : null,
                    ours.contains(user) ? true : null,
                    () -> sluice.server().send(request));
        });
    }

    private static Map<Thing, Grant> byHolder(List<Grant> grants) {
        return grants.stream().collect(toMap(ProjectImport::thing, grant -> grant, (first, second) -> first));
    }

    private static Thing thing(Grant grant) {
        return new Thing("grant", "to %s '%s'".formatted(grant.kind().name().toLowerCase(Locale.ROOT), grant.name()));
    }

    private static Thing proxyUser(String user) {
        return new Thing("proxy user", "'" + user + "'");
    }

    private static @Nullable Object state(@Nullable Grant grant) {
        return grant == null ? null : grant.permissions().stream().sorted().toList();
    }
}
