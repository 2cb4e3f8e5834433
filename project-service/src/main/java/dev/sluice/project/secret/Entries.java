package dev.sluice.project.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.flow.project.Limits;
import dev.sluice.flow.secret.Sort;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.project.delivery.Delivery;
import dev.sluice.project.registry.Project;
import dev.sluice.project.registry.ProjectLog;
import dev.sluice.project.registry.Projects;
import dev.sluice.project.registry.TextLimit;
import dev.sluice.project.secret.EntryStore.Draft;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.unit.DataSize;

/** Reads and changes entries. A change returns once the scheduler has it, for every project that uses the entry. */
@Component
class Entries {

    private final EntryStore store;
    private final Shares shares;
    private final Projects projects;
    private final ProjectLog log;
    private final Delivery delivery;
    private final TransactionTemplate transactions;
    private final long largest;
    private final int most;

    Entries(
            EntryStore store,
            Shares shares,
            Projects projects,
            ProjectLog log,
            Delivery delivery,
            TransactionTemplate transactions,
            @Value("${sluice.limits.secret-size:64KB}") DataSize largest,
            @Value("${sluice.limits.secrets:1000}") int most) {
        this.store = store;
        this.shares = shares;
        this.projects = projects;
        this.log = log;
        this.delivery = delivery;
        this.transactions = transactions;
        this.largest = largest.toBytes();
        this.most = most;
    }

    Stream<Entry> list(String project, Sort sort) {
        return store.usable(projects.named(project).id(), sort).stream();
    }

    Entry get(String project, Sort sort, String name) {
        return get(projects.named(project), sort, name);
    }

    Entry put(String projectName, String name, Change change) {
        Sort sort = change.sort();
        if (!sort.allows(name)) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "'%s' cannot be a %s's name. Use %s."
                            .formatted(StringUtils.abbreviate(name, 80), sort.noun(), sort.allowedNames()));
        }
        return change(projectName, (project, concerned) -> {
            Entry before = store.find(project.id(), sort, name)
                    .filter(entry -> entry.projectId() == project.id())
                    .orElse(null);
            long id = store.save(project.id(), sort, name, withinLimit(draft(project, before, change)));
            concerned.addAll(shares.of(id));
            List<String> users =
                    Objects.requireNonNullElse(change.sharedWith(), before == null ? List.of() : before.sharedWith());
            shares.replace(project, id, sort, name, users);
            concerned.addAll(shares.of(id));
            Entry after = get(project, sort, name);
            String shared = after.sharedWith().isEmpty() ? "" : ", shared with " + after.sharedWith();
            record(
                    project,
                    "%s the %s '%s'%s".formatted(before == null ? "Added" : "Changed", sort.noun(), name, shared));
            return after;
        });
    }

    void delete(String projectName, Sort sort, String name) {
        change(projectName, (project, concerned) -> {
            Entry entry = get(project, sort, name);
            if (entry.projectId() != project.id()) {
                throw new ApiException(
                        ErrorCode.CONFLICT,
                        "The %s '%s' belongs to project '%s'. End the share there."
                                .formatted(sort.noun(), name, entry.project()));
            }
            concerned.addAll(shares.of(entry.id()));
            store.delete(entry);
            record(project, "Deleted the %s '%s'".formatted(sort.noun(), name));
            return entry;
        });
    }

    private Entry get(Project project, Sort sort, String name) {
        return store.find(project.id(), sort, name)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.NOT_FOUND,
                        "Project '%s' has no %s '%s'.".formatted(project.name(), sort.noun(), name)));
    }

    /** @param edit adds the other projects that it concerns to the set */
    private Entry change(String projectName, BiFunction<Project, Set<Long>, Entry> edit) {
        long id = projects.named(projectName).id();
        var concerned = new HashSet<Long>();
        Entry result = transactions.execute(transaction -> {
            shares.awaitTurn();
            Entry entry = projects.change(id, project -> edit.apply(project, concerned));
            shares.revise(concerned);
            return entry;
        });
        delivery.confirm(id);
        concerned.forEach(delivery::confirm);
        return result;
    }

    private Draft draft(Project project, @Nullable Entry before, Change change) {
        boolean admin = Caller.isAdmin();
        if (before == null) {
            change.requireComplete();
            requireRoom(project);
            return new Draft(
                    Objects.requireNonNullElse(change.description(), ""),
                    Objects.requireNonNullElse(change.kind(), ""),
                    change.plainOver(Map.of()),
                    change.secretsOver(Map.of()),
                    admin);
        }
        Map<String, String> kept = change.keepsSecretsOf(before)
                ? store.open(project.id(), before.sort(), List.of(before.name()))
                        .get(0)
                        .secrets()
                : Map.of();
        return new Draft(
                Objects.requireNonNullElse(change.description(), before.description()),
                Objects.requireNonNullElse(change.kind(), before.kind()),
                change.plainOver(before.plain()),
                change.secretsOver(kept),
                admin && (before.byAdmin() || !change.keepsContentOf(before)));
    }

    private void requireRoom(Project project) {
        if (store.countOwn(project.id()) >= most) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "A project may have %d variables, secrets and connections (sluice.limits.secrets). Delete some."
                            .formatted(most));
        }
    }

    private Draft withinLimit(Draft draft) {
        TextLimit.DESCRIPTION.check(draft.description());
        long bytes = Stream.of(draft.plain(), draft.secrets())
                .flatMap(settings -> settings.entrySet().stream())
                .mapToLong(setting -> (setting.getKey() + setting.getValue()).getBytes(UTF_8).length)
                .sum();
        if (bytes > largest) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "It is larger than the limit of %s (sluice.limits.secret-size). Keep large data in a file."
                            .formatted(Limits.size(largest)));
        }
        return draft;
    }

    private void record(Project project, String what) {
        project.revise();
        log.record(project, ProjectEvent.Type.SECRET, what);
        AuditTrail.describe(what);
    }
}
