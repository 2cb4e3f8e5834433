package dev.sluice.project.registry;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface ProjectRepository extends Repository<Project, Long> {
    Project save(Project project);

    @Query("from Project p left join fetch p.locks where p.nameKey = :nameKey and not p.deleted")
    Optional<Project> named(String nameKey);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    @Query("from Project where id = :id")
    Project lock(long id);

    /** @param text in lower case */
    @Query("""
            from Project p where nameKey > :after and not deleted and (:all = true or p.id in :ids)
            and (locate(:text, nameKey) > 0 or locate(:text, lower(description)) > 0)
            and (:user is null or exists (
                select 1 from p.permissions held
                where held.kind = USER and held.name = :user and held.permission in (READ, ADMIN)))
            order by nameKey""")
    List<Project> page(@Nullable String user, String text, boolean all, List<Long> ids, String after, Limit limit);
}
