-- A deleted project has none.
alter table project add grants jsonb not null default '[]';
create index project_by_grant on project using gin (grants jsonb_path_ops);

-- Since when its owner lacks the right to run it.
alter table schedule add barred_at timestamptz;
create index schedule_by_owner on schedule ((definition ->> 'owner'));

-- The owner is null while it is whoever submitted the backfill.
alter table backfill_state add owner text, add barred boolean not null default false;
