package dev.sluice.scheduler.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.project.Grant.Kind;
import dev.sluice.platform.access.GrantSource;
import dev.sluice.platform.access.On;
import dev.sluice.platform.access.ProjectGrants;
import dev.sluice.scheduler.rows.Rows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The grants that came with the projects' states. */
@Component
public final class DeliveredGrants implements GrantSource {

    /** How late a standby may be to see a revocation. The leader takes the deliveries, and sees it at once. */
    private static final Duration MEMORY = Duration.ofMillis(1500);

    /** What took longer to read is too old to be remembered for that long as well. */
    private static final Duration SLOWEST_READ = Duration.ofMillis(400);

    private static final String PROJECTS = "select id, name, grants from project where ";

    private record Key(On on, String key) {}

    private final Rows rows;

    /** Replaced and never cleared, so that a read that began before a change ends up in the cache that was dropped. */
    private volatile Cache<Key, ProjectGrants> recent = emptyCache();

    DeliveredGrants(Rows rows) {
        this.rows = rows;
    }

    @Override
    public Optional<ProjectGrants> find(On on, String key) {
        String condition = switch (on) {
            case RUN -> "id = (select project_id from run where id = ?::bigint)";
            case SCHEDULE -> "id = (select project_id from schedule where id = ?::bigint)";
            case BACKFILL -> "id = (select project_id from backfill where id = ?::bigint)";
            default -> "lower(name) = lower(?) and not deleted order by id desc limit 1";
        };
        Cache<Key, ProjectGrants> current = recent;
        long asked = System.nanoTime();
        Optional<ProjectGrants> found = rows.find(ProjectGrants.class, PROJECTS + condition, key);
        if (System.nanoTime() - asked < SLOWEST_READ.toNanos()) {
            found.ifPresent(project -> current.put(new Key(on, key), project));
        }
        return found;
    }

    @Override
    public Optional<ProjectGrants> recall(On on, String key) {
        return Optional.ofNullable(recent.getIfPresent(new Key(on, key)));
    }

    @Override
    public List<ProjectGrants> concerning(Identity user) {
        String[] holders = Stream.concat(
                        Stream.of(grantTo(Kind.USER, user.name())),
                        user.groups().stream().map(group -> grantTo(Kind.GROUP, group)))
                .toArray(String[]::new);
        return rows.list(
                ProjectGrants.class,
                PROJECTS + "grants @> any (?::jsonb[]) or (lower(name) = any (?) and not deleted)",
                holders,
                GrantSource.namesInScope(user));
    }

    public void projectChanged() {
        recent = emptyCache();
    }

    private static Cache<Key, ProjectGrants> emptyCache() {
        return Caffeine.newBuilder()
                .expireAfterWrite(MEMORY)
                .maximumSize(10_000)
                .executor(Runnable::run)
                .build();
    }

    private String grantTo(Kind kind, String name) {
        return rows.toJson(List.of(Map.of("kind", kind, "name", name)));
    }
}
