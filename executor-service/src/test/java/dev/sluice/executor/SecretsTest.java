package dev.sluice.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.Layer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SecretsTest extends ExecutorScenario {

    @BeforeEach
    void storeSecrets() {
        projects.secrets.putAll(Map.of("A", "hunter2", "B", "opensesame", "C", "nobody's"));
        projects.secretRequests.clear();
    }

    @Test
    void aJobsSecretsComeInOneCallAndLaterJobsOfItsRunMaskThemWithNone() throws IOException {
        Workspace run = newRun();
        Order.Start first = command(run, "sh -c 'echo ${secret.A} ${secret.B} | tee left'");
        send(first);

        assertThat(wholeLog(first.task())).isEqualTo("******* **********\n");
        assertThat(outputOf(run, "cat left")).isEqualTo("******* **********\n");
        assertThat(outputOf(newRun(), "echo hunter2")).isEqualTo("hunter2\n");
        assertThat(projects.secretRequests)
                .singleElement()
                .satisfies(request -> assertThat(request.secrets()).containsOnly("A", "B"));
    }

    @Test
    void aTaskThatWaitsForItsArchiveGoesOnWithTheNextToken() throws Exception {
        assertWaitsForANewToken(command(newRun(projects.upload(Map.of("a", "b"))), "true"));
    }

    @Test
    void aTaskThatWaitsForItsSecretsGoesOnWithTheNextToken() throws IOException {
        Workspace run = newRun();
        outputOf(run, "true");

        assertWaitsForANewToken(command(run, "test ${secret.A} = hunter2"));
    }

    @Test
    void aTaskThatWaitsForItsSecretsCanBeKilled() throws IOException {
        Workspace run = newRun();
        outputOf(run, "true");
        Order.Start order = command(run, "echo ${secret.A}");
        sendExpired(order);

        send(new Order.Kill(order.task()));

        assertThat(resultOf(order.task()).outcome()).isEqualTo(Outcome.KILLED);
    }

    @Test
    void aSecretThatCannotBeDecryptedFailsTheJobWithTheServicesWords() throws IOException {
        Order.Start order = command(newRun(), "echo ${secret.UNDER_A_LOST_KEY}");
        send(order);

        assertThat(resultOf(order.task()).reason()).isEqualTo("No.");
    }

    private static void assertWaitsForANewToken(Order.Start order) {
        sendExpired(order);
        assertThat(endsOf(order.task())).isEmpty();

        send(order);

        assertThat(resultOf(order.task()).outcome()).isEqualTo(Outcome.SUCCEEDED);
    }

    private static void sendExpired(Order.Start order) {
        int before = projects.expiredCalls.get();
        send(new Order.Start(
                order.task(),
                order.boot(),
                order.startBy(),
                order.workspace(),
                order.job(),
                ProjectServiceDouble.EXPIRED));
        soon().until(() -> projects.expiredCalls.get() > before);
    }

    private Order.Start command(Workspace run, String command) throws IOException {
        Order.Start blank = task(run, "");
        var job =
                new JobSpec("load", "command", "daily", "", List.of(Layer.of("load.job", Map.of("command", command))));
        return new Order.Start(blank.task(), blank.boot(), blank.startBy(), run, job);
    }
}
