package dev.sluice.project.registry;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.project.delivery.Delivery;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** Finds projects, and is the one way to change them. */
@Service
public class Projects {
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_|-]{0,63}");

    /** Published in the transaction that deletes a project. A listener may refuse. */
    public record Deleting(long projectId) {}

    private final ProjectRepository repository;
    private final ProjectLog log;
    private final Delivery delivery;
    private final TransactionTemplate transactions;
    private final ApplicationEventPublisher events;

    Projects(
            ProjectRepository repository,
            ProjectLog log,
            Delivery delivery,
            TransactionTemplate transactions,
            ApplicationEventPublisher events) {
        this.events = events;
        this.repository = repository;
        this.log = log;
        this.delivery = delivery;
        this.transactions = transactions;
    }

    /** The project as it is now, with its locks. */
    public Project named(String name) {
        return repository.named(Project.keyOf(name)).orElseThrow(() -> notFound(name));
    }

    /** Applies a change in a transaction, in which no other change to the project is under way. */
    public <T> T change(long id, Function<Project, T> change) {
        return transactions.execute(transaction -> {
            Project project = repository.lock(id);
            if (project.isDeleted()) {
                throw notFound(project.name());
            }
            return change.apply(project);
        });
    }

    /** Makes a {@link #change} that affects runs, and returns once the scheduler has it. */
    public <T> T changeAndDeliver(String name, Function<Project, T> change) {
        long id = named(name).id();
        T result = change(id, change);
        delivery.confirm(id);
        return result;
    }

    /** Has the rest of the current transaction take its turn with changes to a project, deleted or not. */
    public void lock(long id) {
        repository.lock(id);
    }

    ProjectView create(String name, String description) {
        if (!NAME.matcher(name).matches()) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "'%s' cannot be a project's name.".formatted(StringUtils.abbreviate(name, 80))
                            + " Start with a letter, go on with letters, digits, '-' or '_',"
                            + " and use at most 64 characters.");
        }
        // Deploy scripts create before every upload, which should not fill the database's log with errors.
        if (repository.named(Project.keyOf(name)).isPresent()) {
            throw taken(name);
        }
        var project = new Project(name, TextLimit.DESCRIPTION.check(description), Caller.identity());
        try {
            transactions.executeWithoutResult(transaction ->
                    log.record(repository.save(project), ProjectEvent.Type.CREATED, "Created the project"));
        } catch (DataIntegrityViolationException lostRace) {
            throw taken(name);
        }
        // There is nothing to run yet, so nothing depends on the scheduler hearing of it now.
        delivery.attempt(project.id());
        return project.viewFor(Caller.identity());
    }

    @Transactional(readOnly = true)
    ProjectView view(String name) {
        return named(name).viewFor(Caller.identity());
    }

    @Transactional(readOnly = true)
    Page<ProjectView> list(Reach reach, @Nullable String user, String text, String after, Paging paging) {
        boolean all = reach.ids() == null;
        List<Long> ids = Objects.requireNonNullElse(reach.ids(), List.of());
        return paging.page(
                repository.page(user, text.strip().toLowerCase(Locale.ROOT), all, ids, after, Limit.of(paging.rows())),
                project -> project.viewFor(Caller.identity()),
                Project::nameKey);
    }

    ProjectView describe(String name, String description) {
        return change(named(name).id(), project -> {
            project.describe(TextLimit.DESCRIPTION.check(description));
            log.record(
                    project, ProjectEvent.Type.DESCRIPTION, "Changed the description to '%s'".formatted(description));
            return project.viewFor(Caller.identity());
        });
    }

    void delete(String name) {
        changeAndDeliver(name, project -> {
            events.publishEvent(new Deleting(project.id()));
            project.delete();
            log.record(project, ProjectEvent.Type.DELETED, "Deleted the project");
            return project;
        });
    }

    private static ApiException taken(String name) {
        return new ApiException(
                ErrorCode.PROJECT_EXISTS,
                "There is already a project named '%s', letter case aside. Choose another name.".formatted(name));
    }

    private static ApiException notFound(String name) {
        return new ApiException(ErrorCode.PROJECT_NOT_FOUND, "There is no project named '%s'.".formatted(name));
    }
}
