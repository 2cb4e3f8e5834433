-- The last event of each name and key. An event with no key has the empty one.
create table event (
    project_id bigint,
    name       text collate "C",
    key        text collate "C",
    outputs    json        not null,
    posted_by  text        not null,
    by_admin   boolean     not null,
    posted_at  timestamptz not null,
    primary key (project_id, name, key)
);
create index event_by_time on event (project_id, name, posted_at);

-- The last event that each wait without a key has passed with. The id is a digest of its project, flow and path.
create table event_use (
    id           uuid primary key,
    logical_date timestamptz not null,
    event_at     timestamptz not null
);

-- How the flows of a project's current version depend on others, so that a new leader need not read every plan.
create table flow_links (
    project_id bigint primary key,
    project    text not null,
    links      json not null
);

-- A row is stored with the end of the run, and filled in with the run that it starts, so there is exactly one.
-- The link is a digest of the two flows and their projects.
create table flow_start (
    link       uuid,
    after_run  bigint,
    project_id bigint      not null,
    flow       text        not null,
    at         timestamptz not null,
    run        bigint,
    refusal    text,
    primary key (link, after_run)
);
create index flow_start_pending on flow_start (after_run) where run is null and refusal is null;
