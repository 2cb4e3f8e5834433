package dev.sluice.project.registry;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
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

    @Query("from Project where nameKey > :after and not deleted and (:all = true or id in :ids) order by nameKey")
    List<Project> page(boolean all, List<Long> ids, String after, Limit limit);

    @Query("""
            from Project p where nameKey > :after and not deleted and (:all = true or p.id in :ids) and exists (
                select 1 from p.permissions held
                where held.kind = USER and held.name = :user and held.permission in (READ, ADMIN))
            order by nameKey""")
    List<Project> pageOfUser(String user, boolean all, List<Long> ids, String after, Limit limit);
}
