-- A row from when this database is restored from a backup until a leader has settled what was unfinished in it.
create table restore (
    at timestamptz primary key default clock_timestamp()
);

-- For a database that has just been restored, before a scheduler starts on it. The installation may have worked on after
-- the backup, so nothing that was due then may start by itself, and no number that it gave out should be given again.
create function mark_restored() returns void language sql as $$
    insert into restore default values;
    update leader set last_run = last_run + 1000000, last_task = last_task + 1000000000, expires_at = 'epoch';
    update flow_start set refusal = 'Sluice was restored from a backup, and this may have been started since.'
    where run is null and refusal is null;
    update backfill_state set status = 'PAUSED', reason = 'Sluice was restored from a backup, and its dates may have run since'
    where status = 'RUNNING';
$$;
