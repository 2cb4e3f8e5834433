package dev.sluice.project.audit;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.READ;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.contracts.project.JobOverride;
import dev.sluice.contracts.project.ProjectDescription;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.platform.testing.TestLogin;
import dev.sluice.project.Api;
import dev.sluice.project.ServiceScenario;
import dev.sluice.project.TestProject;
import dev.sluice.project.Zip;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

class AuditTest extends ServiceScenario {

    private final Instant noon = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofHours(12));

    private final String user = "bo-" + UUID.randomUUID();

    @Test
    void changesAndRefusalsAreRecordedAndReadsAndMistakesAreNot() {
        TestProject project = deploy(Zip.ofJob("load"));
        project.api().get("/versions").ok();
        project.api().post(null, "/versions/9/restore").refused(ErrorCode.VERSION_NOT_FOUND);
        project.as(Identity.of(user)).api().get("/versions").refused(ErrorCode.FORBIDDEN);
        project.as(Identity.of(user)).api().delete("").refused(ErrorCode.FORBIDDEN);
        project.api().delete("").ok();

        eventually()
                .untilAsserted(() -> assertThat(search("project=" + project.name()))
                        .map(entry -> entry.user() + " " + entry.action() + " " + entry.outcome())
                        .containsExactlyInAnyOrder(
                                "admin createProject DONE",
                                "admin uploadVersion DONE",
                                user + " listVersions REFUSED",
                                user + " deleteProject REFUSED",
                                "admin deleteProject DONE"));
    }

    @Test
    void anEntryNamesWhatChangedButHoldsNoValue() {
        TestProject project = deploy(Zip.ofJob("load"));

        project.api()
                .put(
                        new JobOverride(Map.of("type", "noop", "password", "s3cr3t")),
                        "/flows/job/override?flow=load&job=load&token=s3cr3t")
                .ok();

        List<AuditEntry> found = eventually()
                .until(() -> search("action=overridejob&project=" + project.name()), entries -> !entries.isEmpty());
        assertThat(found.get(0).detail())
                .isEqualTo(
                        "Overrode job 'load' of flow 'load' (PUT /api/v1/projects/%s/flows/job/override?flow=load&job=load from 127.0.0.1)"
                                .formatted(project.name()));
    }

    @Test
    void aChangeThatWasNotConfirmedIsRecordedAsSuch() {
        TestProject project = newProject();
        scheduler.setAway(true);

        project.api().delete("").refused(ErrorCode.UNAVAILABLE);

        eventually()
                .until(() -> search("outcome=unconfirmed&project=" + project.name()), entries -> entries.size() == 1);
    }

    @Test
    void aProjectsAdminSeesItsEntriesAloneAndNotThoseOfAnEarlierProjectOfThatName() {
        TestProject earlier = newProject();
        earlier.api().delete("").ok();
        TestProject mine = newProject(earlier.name());
        TestProject readable = newProject();
        readable.grant(user, READ);
        mine.grant(user, ADMIN);
        send(List.of(entry(noon, "login", "for no project")));
        mine.api().put(new ProjectDescription("last"), "/description").ok();
        Api asBo = audit().as(Identity.of(user));

        eventually()
                .untilAsserted(
                        () -> assertThat(asBo.get("").asPageOf(AuditEntry.class).items())
                                .hasSize(3)
                                .allMatch(entry -> entry.projectId() == mine.id()));
        assertThat(new String(asBo.get("/export").ok(), UTF_8).lines()).hasSize(1 + 3);
        asBo.get("?project=" + readable.name()).refused(ErrorCode.FORBIDDEN);
    }

    @Test
    void searchesNarrowByTimeAndByTextThatIsNoPattern() {
        send(List.of(
                entry(noon, "login", "100% Done"),
                entry(noon.plusSeconds(1), "login", "100 done"),
                entry(noon.plusSeconds(2), "logout", "gone")));

        assertThat(search("user=" + user)).map(AuditEntry::detail).containsExactly("gone", "100 done", "100% Done");
        assertThat(search("user=%s&from=%s&to=%s".formatted(user, noon.plusSeconds(1), noon.plusSeconds(2))))
                .map(AuditEntry::detail)
                .containsExactly("100 done");
        assertThat(audit().get("?user={user}&text={text}&project=", user, "0% d")
                        .asPageOf(AuditEntry.class)
                        .items())
                .map(AuditEntry::detail)
                .containsExactly("100% Done");
        assertThat(audit().get("?from=yesterday").refused(ErrorCode.INVALID_REQUEST))
                .isEqualTo("'from' must be a time such as 2030-01-31T12:00:00Z, not 'yesterday'.");
        audit().get("?cursor=7").refused(ErrorCode.INVALID_REQUEST);
    }

    @Test
    void pagesAndExportsHoldEachEntryOnceThoughTimesAreEqualAndBatchesRepeat() {
        List<AuditEntry> sent = IntStream.range(0, 1100)
                .mapToObj(number -> entry(noon, "login", "line\n" + number))
                .toList();
        send(sent);
        send(sent.subList(0, 10));

        var paged = new ArrayList<AuditEntry>();
        String cursor = "";
        while (cursor != null) {
            Page<AuditEntry> page = audit().get("?user={user}&limit=400&cursor={at}", user, cursor)
                    .asPageOf(AuditEntry.class);
            paged.addAll(page.items());
            cursor = page.next();
        }

        assertThat(paged).containsExactlyInAnyOrderElementsOf(sent);
        assertThat(export("jsonl").lines())
                .map(line -> JsonMapper.shared().readValue(line, AuditEntry.class))
                .isEqualTo(paged);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    =1+1           | "'=1+1"
                    ` @SUM(A1)`    | "' @SUM(A1)"
                    a;-2+3         | "a;'-2+3"
                    日终 "x", a=b  | "日终 ""x"", a=b"
                    """)
    void textStaysTextInASpreadsheet(String detail, String cell) {
        AuditEntry entry = entry(noon, "login", detail);
        send(List.of(entry));

        assertThat(export("csv"))
                .startsWith("\uFEFFat,user,action,outcome,project,")
                .endsWith(",%s,\"%s\"\r\n".formatted(cell, entry.id()));
    }

    @Test
    void entriesGoWhenTheyAreOld() {
        send(List.of(
                entry(noon.minus(Duration.ofDays(401)), "login", "old"),
                entry(noon.minus(Duration.ofDays(398)), "login", "kept")));

        eventually()
                .untilAsserted(() -> assertThat(search("user=" + user))
                        .map(AuditEntry::detail)
                        .containsExactly("kept"));
    }

    @Test
    void soDoThoseOfAProjectsOwnLog(@Autowired JdbcClient sql) {
        TestProject project = deploy(Zip.ofJob("load"));

        sql.sql("""
                update project_event set happened_at = now() - interval '401 days'
                where type = 'CREATED' and project_id = (select id from project where name = ?)
                """).param(project.name()).update();

        eventually()
                .untilAsserted(() -> assertThat(project.api()
                                .get("/log")
                                .asPageOf(ProjectEvent.class)
                                .items())
                        .map(ProjectEvent::type)
                        .contains(ProjectEvent.Type.UPLOADED)
                        .doesNotContain(ProjectEvent.Type.CREATED));
    }

    private Api audit() {
        return new Api("http://127.0.0.1:" + port + "/api/v1/audit", TestLogin.adminToken());
    }

    private List<AuditEntry> search(String query) {
        return audit().get("?" + query).asPageOf(AuditEntry.class).items();
    }

    private String export(String format) {
        return new String(
                audit().get("/export?user={user}&format={format}", user, format).ok(), UTF_8);
    }

    private AuditEntry entry(Instant at, String action, String detail) {
        return new AuditEntry(UUID.randomUUID(), at, user, action, Outcome.DONE, null, null, detail);
    }

    private void send(List<AuditEntry> entries) {
        internal().post(entries, "/audit").ok();
    }
}
