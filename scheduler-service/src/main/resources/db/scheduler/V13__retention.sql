-- What is left of a run that retention has deleted, for as long as its project is there.
create table run_stub (
    id             bigint      not null,
    project_id     bigint      not null,
    schedule_id    bigint,
    backfill_id    bigint,
    logical_date   timestamptz not null,
    interval_start timestamptz not null,
    interval_end   timestamptz not null,
    due_at         timestamptz not null,
    entered_at     timestamptz not null,
    ended_at       timestamptz not null,
    flow           text        not null,
    zone           text        not null,
    status         text        not null,
    disabled       jsonb       not null,
    -- For each job with dependsOnPast, whether it was done.
    awaited        jsonb       not null
);
create index run_stub_by_date on run_stub (project_id, flow, logical_date);

-- Whatever decides by the runs that a date has had reads this. A stub has no version, and a run has nothing awaited.
create view run_or_stub as
select id, project_id, flow, schedule_id, backfill_id, logical_date, dates, entered_at, ended_at, status,
    (options -> 'disabled')::jsonb as disabled, version, null::jsonb as awaited
from run
union all
select id, project_id, flow, schedule_id, backfill_id, logical_date,
    json_build_object(
        'date', logical_date, 'interval_start', interval_start, 'interval_end', interval_end, 'due', due_at, 'zone', zone),
    entered_at, ended_at, status, disabled, null::integer, awaited
from run_stub;

-- Deleted runs that may still have attempts or events.
create table run_remains (
    run_id bigint primary key
);

-- Since when it has been known not to be its project's current one.
alter table plan add retired_at timestamptz;
create index run_by_version on run (project_id, version);
alter table project_version
    drop constraint project_version_project_id_version_fkey,
    add foreign key (project_id, version) references plan on delete cascade;

alter table alert add raised_at timestamptz;
update alert set raised_at = (message ->> 'raised_at')::timestamptz;
create index alert_by_age on alert (raised_at);
alter table alert_receipt add foreign key (alert_id) references alert on delete cascade not valid;

alter table backfill_state add foreign key (id) references backfill on delete cascade;

create index schedule_ledger_by_age on schedule_ledger (recorded_at);
create index flow_start_by_age on flow_start (at);
create index event_by_age on event (posted_at);
