package dev.sluice.project.registry;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.Grant.Kind;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.platform.access.ProjectGrants;
import dev.sluice.platform.access.Rights;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.MapKeyColumn;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.hibernate.annotations.BatchSize;
import org.jspecify.annotations.Nullable;

/** A project. A deleted one keeps its row, for the runs that refer to it, and gives up its name. */
@Entity
public class Project {
    private static final int WHOLE_PAGE = 1024;

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private long id;

    private String name;
    private String nameKey;
    private String description;
    private boolean deleted;
    private @Nullable Integer currentVersion;
    private String createdBy;
    private Instant createdAt;
    private String changedBy;
    private Instant changedAt;

    @Column(nullable = false)
    private long revision;

    @ElementCollection
    @CollectionTable(name = "project_permission")
    @BatchSize(size = WHOLE_PAGE)
    private Set<HeldPermission> permissions = new HashSet<>();

    @ElementCollection
    @CollectionTable(name = "proxy_user")
    @Column(name = "name", nullable = false)
    @BatchSize(size = WHOLE_PAGE)
    private Set<String> proxyUsers = new HashSet<>();

    /** The message of each locked flow, which may be empty. */
    @ElementCollection
    @CollectionTable(name = "flow_lock")
    @MapKeyColumn(name = "flow")
    @Column(name = "message")
    private Map<String, String> locks = new HashMap<>();

    protected Project() {}

    Project(String name, String description, Identity user) {
        String creator = user.name();
        this.name = name;
        this.nameKey = keyOf(name);
        this.description = description;
        this.createdBy = creator;
        this.createdAt = now();
        this.changedBy = creator;
        this.changedAt = createdAt;
        this.revision = 1;
        permissions.add(new HeldPermission(Kind.USER, creator, Permission.ADMIN));
        if (user.mayActAs(creator)) {
            proxyUsers.add(creator);
        }
    }

    static String keyOf(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** No finer than PostgreSQL stores it, so that a reply and a later read agree. */
    public static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }

    public long id() {
        return id;
    }

    public String name() {
        return name;
    }

    String nameKey() {
        return nameKey;
    }

    boolean isDeleted() {
        return deleted;
    }

    /** Null before the first upload. */
    public @Nullable Integer currentVersion() {
        return currentVersion;
    }

    /** Makes the next version number the current one. */
    public int advanceVersion() {
        int next = Objects.requireNonNullElse(currentVersion, 0) + 1;
        currentVersion = next;
        revise();
        return next;
    }

    public FlowLock lockOf(String flow) {
        String message = locks.get(flow);
        return new FlowLock(message != null, message == null || message.isEmpty() ? null : message);
    }

    public void setLock(String flow, FlowLock lock) {
        if (lock.locked()) {
            locks.put(flow, Objects.requireNonNullElse(lock.message(), ""));
        } else {
            locks.remove(flow);
        }
        revise();
    }

    /** Notes that the scheduler has to hear of this change. */
    public void revise() {
        revision++;
    }

    void delete() {
        deleted = true;
        revise();
    }

    void describe(String description) {
        this.description = description;
    }

    void touch(String user) {
        changedBy = user;
        changedAt = now();
    }

    void grant(Kind kind, String holder, Set<Permission> granted) {
        revoke(kind, holder);
        granted.forEach(permission -> permissions.add(new HeldPermission(kind, holder, permission)));
    }

    /** Returns whether there was a grant. */
    boolean revoke(Kind kind, String holder) {
        return permissions.removeIf(held -> held.kind() == kind && held.name().equals(holder));
    }

    boolean addProxyUser(String user) {
        revise();
        return proxyUsers.add(user);
    }

    boolean removeProxyUser(String user) {
        revise();
        return proxyUsers.remove(user);
    }

    ProjectView viewFor(Identity user) {
        List<Grant> grants = grants();
        List<Permission> rights = Rights.of(user, new ProjectGrants(id, name, grants));
        boolean reads = rights.contains(Permission.READ);
        return new ProjectView(
                id,
                name,
                description,
                currentVersion,
                createdBy,
                createdAt,
                changedBy,
                changedAt,
                reads ? grants : List.of(),
                reads ? proxyUsers.stream().sorted().toList() : List.of(),
                rights);
    }

    private List<Grant> grants() {
        var grants = new ArrayList<Grant>();
        for (Kind kind : Kind.values()) {
            permissions.stream()
                    .filter(held -> held.kind() == kind)
                    .collect(groupingBy(
                            HeldPermission::name, TreeMap::new, mapping(HeldPermission::permission, toList())))
                    .forEach((holder, held) -> grants.add(
                            new Grant(kind, holder, held.stream().sorted().toList())));
        }
        return grants;
    }
}
