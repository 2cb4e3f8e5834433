-- Its one row opens only with the key that this database's secrets are stored under.
create table key_check (
    only_row boolean primary key default true check (only_row),
    sealed   bytea not null
);

-- A variable, a secret or a connection. The first two have one setting, 'value'.
create table entry (
    id          bigint generated always as identity primary key,
    project_id  bigint not null references project,
    sort        text not null,
    name        text collate "C" not null,
    description text not null,
    kind        text not null,
    plain       json not null,
    -- The write-only settings: their names, and all of them as encrypted JSON.
    secret_keys text[] not null,
    sealed      bytea,
    -- Whether nobody but admins of the server has had a hand in its content.
    by_admin    boolean not null,
    updated_by  text not null,
    updated_at  timestamptz not null,
    unique (project_id, sort, name)
);

create table entry_share (
    entry_id   bigint not null references entry on delete cascade,
    project_id bigint not null references project,
    primary key (project_id, entry_id)
);
create index entry_share_entry on entry_share (entry_id);

-- What the jobs of the project used_in get: its own entries, and those shared with it under other names.
create view usable_entry as
select project_id as used_in, entry.* from entry
union all
select share.project_id, entry.*
from entry_share share join entry on entry.id = share.entry_id
where not exists (
    select from entry own where (own.project_id, own.sort, own.name) = (share.project_id, entry.sort, entry.name));
