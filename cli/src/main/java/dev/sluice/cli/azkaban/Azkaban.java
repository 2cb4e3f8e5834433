package dev.sluice.cli.azkaban;

import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.Grant;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** The server as a whole. */
public final class Azkaban {
    private static final List<Permission> IN_A_PROJECT =
            List.of(Permission.READ, Permission.WRITE, Permission.EXECUTE, Permission.SCHEDULE);

    /** A line of the list of all schedules. */
    record Listed(String project, String flow, long firstTime) {}

    private final Session session;

    public Azkaban(Session session) {
        this.session = session;
    }

    public String url() {
        return session.url();
    }

    /** By name. */
    public List<AzkabanProject> projects() {
        JsonNode reply = session.ajax(new Route("/index?ajax=fetchallprojects"));
        if (!reply.path("projects").isArray()) {
            throw new AzkabanException("%s does not list its projects.".formatted(url()));
        }
        return reply.path("projects")
                .valueStream()
                .map(it -> new AzkabanProject(
                        session,
                        it.path("projectId").asLong(),
                        it.path("projectName").asString(),
                        grants(it)))
                .sorted(Comparator.comparing(AzkabanProject::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    /** As they are now, in one call however many projects there are. */
    public Timetables timetables() {
        return new Timetables(
                session,
                session.ajax(new Route("/schedule?ajax=fetchSchedules"))
                        .path("items")
                        .valueStream()
                        .map(it -> new Listed(
                                it.path("projectname").asString(),
                                it.path("flowname").asString(),
                                it.path("time").asLong()))
                        .toList());
    }

    /** No call tells it, but the pages do. */
    public Optional<ZoneId> zone() {
        return Optional.ofNullable(
                        StringUtils.substringBetween(session.page(new Route("/index")), "var timezone = \"", "\""))
                .map(Azkaban::zoneNamed);
    }

    /** Java's old names, such as PST, work there. */
    public static ZoneId zoneNamed(String name) {
        try {
            return ZoneId.of(name.strip(), ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new AzkabanException(
                    "'%s' is not a time zone. Give --timezone a name such as Europe/Berlin.".formatted(name), e);
        }
    }

    private static List<Grant> grants(JsonNode project) {
        var grants = new ArrayList<Grant>();
        project.path("userPermissions").forEach(pair -> grants.add(grant(Grant.Kind.USER, pair)));
        project.path("groupPermissions").forEach(pair -> grants.add(grant(Grant.Kind.GROUP, pair)));
        grants.removeIf(grant -> grant.permissions().isEmpty());
        return grants;
    }

    private static Grant grant(Grant.Kind kind, JsonNode pair) {
        List<String> types = strings(pair.path("second").path("types"));
        Stream<Permission> possible = types.contains("ADMIN") ? Stream.of(Permission.ADMIN) : IN_A_PROJECT.stream();
        return new Grant(
                kind,
                pair.path("first").asString().strip(),
                possible.filter(it -> types.contains(it.name())).toList());
    }

    static List<String> strings(JsonNode list) {
        return list.valueStream().map(JsonNode::asString).toList();
    }
}
