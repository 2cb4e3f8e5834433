create index project_permission_holder on project_permission (name, kind);

-- The scheduler checks against its own copy of the grants, so it is owed every project again.
update project set revision = revision + 1 where not deleted;

create table audit_entry (
    id         uuid primary key,
    at         timestamptz not null,
    actor      text not null,
    action     text not null,
    outcome    text not null,
    project_id bigint,
    project    text,
    detail     text not null
);
create index audit_entry_by_time on audit_entry (at, id);
create index audit_entry_by_project on audit_entry (project_id, at, id) where project_id is not null;
create index audit_entry_by_actor on audit_entry (actor, at, id);

-- A project's grants as JSON, in the form in which they are checked and delivered.
create function project_grants(project bigint) returns json language sql stable as $$
    select coalesce(json_agg(held), '[]') from (
        select kind, name, array_agg(permission) as permissions
        from project_permission where project_id = project group by kind, name) held
$$;
