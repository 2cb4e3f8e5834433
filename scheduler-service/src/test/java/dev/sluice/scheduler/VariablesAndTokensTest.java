package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesAndTokensTest extends SchedulerScenario {

    @Test
    void aJobGetsTheVariablesThatItNamesAsTheyAreWhenItStartsAlsoFromANewLeader() {
        values = new ProjectState.Values(Map.of("region", "eu", "other", "x"), Map.of());
        upload("""
                nodes:
                  - {name: a, type: command, config: {command: 'echo ${var.region}'}}
                  - {name: b, type: command, dependsOn: [a], config: {command: 'echo ${var.region}'}}
                  - {name: c, type: command, dependsOn: [b], config: {command: 'echo ${var.region}'}}
                """);
        submit();
        Order.Start first = executor.begin("a");
        assertThat(expand(first, "${command} ${var.other}")).isEqualTo("echo eu ${var.other}");

        values = new ProjectState.Values(Map.of("region", "us"), Map.of());
        deliver();
        executor.succeed(first);
        Order.Start second = executor.begin("b");
        assertThat(expand(second, "${command}")).isEqualTo("echo us");

        restartAt(Instant.now());
        executor.succeed(second);
        Order.Start third = executor.begin("c");
        assertThat(expand(third, "${command}")).isEqualTo("echo us");
        executor.succeed(third);
    }

    @Test
    void aTasksTokenNamesItsExecutorAndIsRenewedWhileTheTaskWaits() throws ParseException {
        upload(CHAIN);
        long run = submit();
        Order.Start task = executor.nextTask("a");
        JWTClaimsSet claims = SignedJWT.parse(task.token()).getJWTClaimsSet();
        assertThat(claims.getClaims())
                .containsAllEntriesOf(
                        Map.of("sub", executor.name, "task", task.task(), "project", projectId, "version", 1L));

        executor.silent = true;
        Instant later = Instant.now().plusSeconds(90);
        Scheduler.CLOCK.set(later);
        executor.send(executor.heartbeat(later, List.of(new Report.Running(task.task(), false))));

        Order.Start renewed =
                executor.next(Order.Start.class, again -> !again.token().equals(task.token()));
        assertThat(renewed.task()).isEqualTo(task.task());
        assertThat(SignedJWT.parse(renewed.token()).getJWTClaimsSet().getExpirationTime())
                .isAfter(claims.getExpirationTime().toInstant().plusSeconds(60));
        ask(run, "kill");
        executor.fail(task);
    }
}
