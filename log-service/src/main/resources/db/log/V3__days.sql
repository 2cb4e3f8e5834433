-- All chunks of a log are in the partition of the day (in UTC) on which it began. Older logs share that of 1970-01-01.
alter table log add day date not null default '1970-01-01';

-- Only a log that has grown after its day can keep that day's partition beyond its time.
create index log_overnight on log (day, changed_at) where (changed_at at time zone 'UTC')::date > day;

alter table chunk rename to chunk_19700101;
alter table chunk_19700101 add day date not null default '1970-01-01', add size integer;

create table chunk (
    task  bigint not null,
    start bigint not null,
    day   date   not null,
    -- How many bytes the data inflates to. Null if it is not deflated.
    size  integer,
    data  bytea  not null
) partition by list (day);
alter table chunk alter data set storage external;
alter table chunk attach partition chunk_19700101 for values in ('1970-01-01');

create view chunk_day as
select to_date(right(inhrelid::regclass::text, 8), 'YYYYMMDD') as day from pg_inherits where inhparent = 'chunk'::regclass;

-- Attaching, unlike creating a partition in place, waits for no reader.
create function add_chunk_day(day date) returns void language plpgsql as $$
declare
    name text := 'chunk_' || to_char(day, 'YYYYMMDD');
begin
    perform pg_advisory_xact_lock('chunk'::regclass::oid::bigint);
    execute format('create table %I (like chunk including storage, primary key (task, start))', name);
    execute format('alter table chunk attach partition %I for values in (%L)', name, day);
exception when duplicate_table then
    null;
end $$;

-- All readers and writers queue behind this, so it gives up if a long one, such as pg_dump, is ahead.
create function drop_chunk_day(day date) returns void language plpgsql set lock_timeout = '200ms' as $$
begin
    execute format('drop table if exists %I', 'chunk_' || to_char(day, 'YYYYMMDD'));
exception when lock_not_available then
    null;
end $$;
