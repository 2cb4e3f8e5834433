-- Copies of the run bench.model, bench.runs of them, evenly over the last two years. They are numbered after bench.last_run.
-- Of the projects, history-0 has a quarter of them in one flow, history-1 has a daily flow of 200 jobs, history-2 was busy
-- until a year ago, and history-3 has one run in 20,000. The other 96 share the rest.
do $$
declare
    runs    bigint := current_setting('bench.runs');
    base    bigint := current_setting('bench.last_run');
    indexes text[];
    one     record;
begin
    -- Building them afterwards takes half the time.
    for one in select indexname, indexdef from pg_indexes where tablename = 'run' and indexname <> 'run_pkey' loop
        indexes := indexes || one.indexdef;
        execute format('drop index %I', one.indexname);
    end loop;

    insert into run (
        id, uuid, project_id, project, version, flow, label, submitted_by, submitted_at, options, overlapping, entered_at,
        status, started_at, ended_at, updated_at, executor, executor_used, dates, origin, logical_date, due_at, schedule_id,
        backfill_id)
    select base + n, gen_random_uuid(), projects.ids[number + 1], 'history-' || number, 1, made.flow,
        case when n % 20011 = 7 then 'Quarterly close qz 对账'
            else made.flow || ' ' || to_char(date at time zone 'UTC', 'YYYY-MM-DD HH24:MI') end,
        case when n % 20011 = 11 then 'auditor' when kind = 'MANUAL' then 'analyst' || b % 50 else 'etl' end,
        at, model.options, '{}', at,
        case when n % 20011 = 13 then 'KILLED' when c % 30 = 0 and number <> 0 then 'FAILED' else 'SUCCEEDED' end,
        at, at + '20s', at + '20s', model.executor, true,
        json_build_object('date', date, 'interval_start', date, 'interval_end', date, 'due', date, 'zone', 'UTC'),
        json_build_object('kind', kind, 'schedule', schedule, 'backfill', backfill), date, date, schedule, backfill
    from (select * from run where id = current_setting('bench.model')::bigint) model,
        (select array_agg(id order by substr(name, 9)::int) as ids from project where name like 'history-%' and not deleted)
            projects,
        generate_series(1, runs) n,
        lateral (
            select abs(hashint8(n)::bigint) as a, abs(hashint8(n + runs)::bigint) as b, abs(hashint8(n + 2 * runs)::bigint) as c,
                date_trunc('second', now() - interval '730 days' * (1 - n::float8 / runs) - interval '1 hour') as at
            offset 0) drawn,
        lateral (
            select case when n % greatest(runs / 730, 10) = 1 then 1 when n % 20011 = 3 then 3 when a % 4 = 0 then 0
                    when a % 10 = 1 and n < runs / 2 then 2 else 4 + a / 20 % 96 end as number,
                case when n % 20011 = 17 then 'AFTER_FLOW' when b % 47 = 0 then 'BACKFILL' when b % 11 = 0 then 'MANUAL'
                    else 'SCHEDULE' end as kind
            offset 0) placed,
        lateral (
            select case number when 0 then 'poll' when 1 then 'wide'
                    else (array['load_orders', 'load_users', 'report', 'export'])[1 + c / 30 % 4] end as flow,
                case when kind = 'BACKFILL' then at - interval '1 day' * (b / 47 % 365) else at end as date,
                case when kind = 'SCHEDULE' then 1000000 + number end as schedule,
                case when kind = 'BACKFILL' then 1000000 + n / 10000 end as backfill
            offset 0) made;

    insert into attempt (run_id, node, number, version, status, executor, started_at, ended_at, exit_code, outputs, updated_at)
    select id, 'job' || job, 0, 1, status, executor, started_at, ended_at, 0, '{}', ended_at
    from run, generate_series(0, case flow when 'wide' then 199 else 0 end) job
    where id > base;

    insert into run_event (run_id, number, journal_end, at, node, attempt, status)
    select id, 1, 39, ended_at, '', 0, status from run where id > base;

    set local maintenance_work_mem = '512MB';
    for i in 1 .. cardinality(indexes) loop
        execute indexes[i];
    end loop;
end $$
