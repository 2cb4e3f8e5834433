package dev.sluice.project.secret;

import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.execution.AttemptSecrets;
import dev.sluice.contracts.execution.AttemptSecrets.OpenConnection;
import dev.sluice.flow.secret.Sort;
import dev.sluice.platform.security.AttemptCaller;
import dev.sluice.platform.security.AttemptTokens;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AttemptSecretsController {

    private final EntryStore store;

    AttemptSecretsController(EntryStore store) {
        this.store = store;
    }

    @PostMapping(AttemptTokens.PATH + "/secrets")
    AttemptSecrets secretsOfAttempt(@RequestBody AttemptSecrets.Request request) {
        long project = AttemptCaller.current().project();
        return new AttemptSecrets(
                store.open(project, Sort.SECRET, request.secrets()).stream()
                        .collect(toMap(
                                it -> it.entry().name(), it -> it.secrets().getOrDefault(Entry.VALUE, ""))),
                store.open(project, Sort.CONNECTION, request.connections()).stream()
                        .collect(toMap(
                                it -> it.entry().name(),
                                it -> new OpenConnection(
                                        it.entry().kind(), it.entry().plain(), it.secrets()))));
    }
}
