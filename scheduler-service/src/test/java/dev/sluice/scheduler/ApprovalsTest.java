package dev.sluice.scheduler;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.wait.ApprovalRequest;
import dev.sluice.contracts.wait.ApprovalView;
import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;

class ApprovalsTest extends WaitScenario {
    private static final Identity READER = Identity.of("rita", READ);
    private static final Identity OPERATOR = Identity.of("otto", READ, EXECUTE);

    @Test
    void whoApprovedBecomesAnOutputAndWhyALineOfTheJournal() {
        upload(waitFor("approval: 'Publish ${run.date}?'"));
        long run = submitFor("2026-06-02");
        awaitReason(run, "waiting for approval: Publish 2026-06-02?");
        restartAt(Instant.now());

        assertThat(pending(READER, "").items())
                .singleElement()
                .returns("Publish 2026-06-02?", ApprovalView::question)
                .returns(false, ApprovalView::mayDecide);
        assertThat(refusal(() -> decide(READER, run, "approve", null)))
                .startsWith("FORBIDDEN")
                .contains("EXECUTE");
        assertThat(decide(OPERATOR, run, "approve", " Totals agree ").status()).isEqualTo(Status.SUCCEEDED);

        assertThat(outputsOf(run)).isEqualTo(Map.of("approvedBy", "otto"));
        assertThat(run(run).options().confined()).isFalse();
        assertThat(journal(run, 0, 10_000).text()).contains("job w SUCCEEDED: approved by otto: Totals agree");
        assertThat(refusal(() -> decide(OPERATOR, run, "reject", null))).startsWith("CONFLICT");
        assertThat(pending(READER, "").items()).isEmpty();
    }

    @Test
    void onlyThoseWhoAreNamedDecideAndAResumeAsksAgain() {
        upload(waitFor("approval: Pay, approvers: 'bo, Group: finance'"));
        long run = submit();
        Identity accountant = READER.inGroups("finance");

        assertThat(refusal(() -> decide(OPERATOR, run, "approve", null))).contains("Only bo or group:finance may");
        assertThat(refusal(() -> decide(accountant.limitedTo(new Scope(Set.of(READ), null)), run, "approve", null)))
                .startsWith("FORBIDDEN");
        assertThat(decide(accountant, run, "reject", "Wrong month"))
                .returns(Status.FAILED, RunView::status)
                .returns("job w failed: rejected by rita: Wrong month", RunView::reason);

        ask(run, "resume");
        assertThat(decide(accountant, run, "approve", null).status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void theListIsPagedAndShowsAStrangerNothing() {
        upload(waitFor("approval: Pay"));
        long first = submit();
        long second = submit();

        Page<ApprovalView> page = pending(OPERATOR, "&limit=1");
        assertThat(page.items())
                .singleElement()
                .returns(first, ApprovalView::run)
                .returns(true, ApprovalView::mayDecide);
        assertThat(pending(OPERATOR, "&cursor=" + page.next()).items())
                .singleElement()
                .returns(second, ApprovalView::run);
        assertThat(list(Identity.of("stranger"), "").items()).isEmpty();
    }

    private Page<ApprovalView> pending(Identity user, String more) {
        return list(user, "?project=" + project + more);
    }

    private Page<ApprovalView> list(Identity user, String query) {
        return as(user).get()
                .uri("/api/v1/approvals" + query)
                .retrieve()
                .requiredBody(new ParameterizedTypeReference<>() {});
    }

    private RunView decide(Identity user, long run, String verdict, String comment) {
        return send(as(user), "/api/v1/runs/" + run + "/" + verdict, new ApprovalRequest("w", comment), RunView.class);
    }
}
