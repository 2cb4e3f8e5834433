-- The nodes of a plan that name an owner, for searching across projects.
create table owned_job (
    id         bigint generated always as identity primary key,
    content_id bigint  not null references content on delete cascade,
    owner      text    not null,
    name       text    not null,
    type       text    not null,
    file       text    not null,
    line       integer not null
);
create index owned_job_by_content on owned_job (content_id);
