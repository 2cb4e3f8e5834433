package dev.sluice.project.version;

import dev.sluice.contracts.project.VersionView;
import dev.sluice.project.content.Content;
import dev.sluice.project.registry.Project;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity(name = "ProjectVersion")
@Table(name = "project_version")
public class Version {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private long id;

    private long projectId;
    private int number;
    private String fileName;

    @Embedded
    private Content content;

    private String uploadedBy;
    private Instant uploadedAt;
    private @Nullable Integer restoredFrom;

    /** Whether someone who is no admin has had a say in what its jobs do. */
    private boolean confined;

    protected Version() {}

    Version(long projectId, int number, String fileName, Content content, String user, @Nullable Integer restoredFrom) {
        this.projectId = projectId;
        this.number = number;
        this.fileName = fileName;
        this.content = content;
        this.uploadedBy = user;
        this.uploadedAt = Project.now();
        this.restoredFrom = restoredFrom;
    }

    public long id() {
        return id;
    }

    public int number() {
        return number;
    }

    public Content content() {
        return content;
    }

    boolean isConfined() {
        return confined;
    }

    /** For good, since runs that are under way have seen the change. */
    public void confineIf(boolean byNonAdmin) {
        confined |= byNonAdmin;
    }

    String fileName() {
        return fileName;
    }

    VersionView view() {
        return new VersionView(
                projectId, number, fileName, content.size(), content.digest(), uploadedBy, uploadedAt, restoredFrom);
    }
}
