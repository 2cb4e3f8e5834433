-- An event's place among those of all runs. The leader's row lets one batch be stored at a time, so whoever sees a
-- position sees all below it. Events from before this column have none, and are not published.
alter table run_event add position bigint;
create sequence event_position owned by run_event.position;
create unique index run_event_by_position on run_event (position) where position is not null;

-- One row: how far Kafka has confirmed the events, and which topic did. A topic that is made anew has another id.
create table event_topic (
    only_row boolean primary key default true check (only_row),
    id       text   not null default '',
    position bigint not null default 0
);
insert into event_topic default values;

create table subscription (
    id           bigint generated always as identity primary key,
    -- The key of its deliveries.
    key          uuid    not null unique default gen_random_uuid(),
    owner        text    not null,
    -- Its URL and secret.
    sealed       bytea   not null,
    host         text    not null,
    project_id   bigint,
    flow         text,
    jobs         boolean not null,
    statuses     text[]  not null,
    -- Every event up to this has been delivered or passed over.
    position     bigint  not null,
    created_at   timestamptz not null default now(),
    delivered_at timestamptz,
    error        text
);

-- Filled in by the first search that needs it.
alter table plan add flows text[];

create index run_by_project on run (project_id, id);
create index run_by_submitter on run (submitted_by, id);
create index run_by_origin on run ((origin ->> 'kind'), id);
create index run_by_submission on run (submitted_at, id);
create index run_by_logical_date on run (logical_date, id);
create index run_unsuccessful on run (status, id) where ended_at is not null and status <> 'SUCCEEDED';
create index run_failed on run (project_id, flow) where status = 'FAILED';

-- A text can only be found where all its keys are: every three characters in a row, and each one beyond ASCII by itself,
-- as two make a word in Chinese. pg_trgm would need an extension, and under the C locale it knows no other letters.
-- Each stretch of 8,192 runs has keys of its own, so a search can go from the newest to the oldest and stop early.
create function search_keys(stretch bigint, words text, project bigint, submitter text) returns text[]
language plpgsql immutable parallel safe cost 1000 as $$
declare
    tag     text   := stretch::text || ' ';
    letters text[] := string_to_array(lower(words), null);
    keys    text[] := array_remove(array[tag || 'project ' || project::text, tag || 'user ' || submitter], null);
begin
    for i in 1 .. cardinality(letters) loop
        if i > 2 then
            keys := keys || (tag || letters[i - 2] || letters[i - 1] || letters[i]);
        end if;
        if octet_length(letters[i]) > 1 then
            keys := keys || (tag || letters[i]);
        end if;
    end loop;
    return keys;
end $$;

-- The list of pending keys is short, because whoever fills it has to empty it, and that is the run loop.
-- Only ended runs are in it, so that a run pays for its keys once and not with every change.
create index run_by_words on run
    using gin ((search_keys(id / 8192, flow || ' ' || label, project_id, submitted_by) collate "C"))
    with (gin_pending_list_limit = 64)
    where ended_at is not null;
