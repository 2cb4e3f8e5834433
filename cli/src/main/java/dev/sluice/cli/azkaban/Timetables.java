package dev.sluice.cli.azkaban;

import static java.util.stream.Collectors.groupingBy;

import dev.sluice.cli.azkaban.Azkaban.Listed;
import dev.sluice.cli.remote.Route;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Which flows Azkaban schedules, as of one moment. */
public final class Timetables {
    private final Session session;
    private final Map<String, List<Listed>> byProject;

    Timetables(Session session, List<Listed> all) {
        this.session = session;
        this.byProject = all.stream().collect(groupingBy(it -> it.project().toLowerCase(Locale.ROOT)));
    }

    public List<String> flowsOf(String project) {
        return of(project).stream().map(Listed::flow).sorted().toList();
    }

    /** Empty if it has been removed since. */
    public Optional<AzkabanSchedule> read(AzkabanProject project, String flow) {
        JsonNode schedule = session.ajax(new Route("/schedule?ajax=fetchSchedule")
                        .with("projectId", project.id())
                        .with("flowId", flow))
                .path("schedule");
        return of(project.name()).stream()
                .filter(listed -> listed.flow().equals(flow) && schedule.isObject())
                .findFirst()
                .map(listed -> new AzkabanSchedule(
                        project.name(), flow, Instant.ofEpochMilli(listed.firstTime()), schedule, slas(schedule)));
    }

    private JsonNode slas(JsonNode schedule) {
        return session.ajax(new Route("/schedule?ajax=slaInfo")
                .with("scheduleId", schedule.path("scheduleId").asString()));
    }

    private List<Listed> of(String project) {
        return byProject.getOrDefault(project.toLowerCase(Locale.ROOT), List.of());
    }
}
