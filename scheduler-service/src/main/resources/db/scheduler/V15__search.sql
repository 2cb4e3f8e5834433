-- One index of keys serves every filter that is not a time, alone or combined. What only searches need is indexed once a
-- run has ended, so that a submit or a change of status does not pay for it.
drop index run_by_words, run_by_project, run_by_submitter, run_by_origin, run_unsuccessful, run_by_submission,
    run_by_logical_date;
drop function search_keys;

-- A search goes through stretches of 8,192 runs, from the newest to the oldest, and stops early.
create index run_by_submission on run ((id / 8192), submitted_at) where ended_at is not null;
create index run_by_project_date on run (project_id, logical_date, id) where ended_at is not null;
create index run_by_logical_date on run (logical_date, id) where ended_at is not null;

-- Most labels hold the flow's name.
create function searched_text(flow text, label text) returns text
language sql immutable parallel safe
return lower(case when strpos(label, flow) > 0 then label else flow || ' ' || label end);

-- The text gives a key at each character, of that and the next two, so one or two letters are found as a key's prefix.
-- pg_trgm would need an extension, and under the C locale it knows no letters beyond ASCII.
-- Each stretch has keys of its own.
create function search_keys(
    id bigint, project bigint, flow text, words text, submitter text, origin json, schedule bigint, backfill bigint, status text)
returns tsvector language plpgsql immutable parallel safe cost 1000 as $$
declare
    tag  text   := (id / 8192)::text;
    keys text[] := array_remove(array[
        tag || 'p' || project::text, tag || 'f' || left(flow, 100), tag || 'u' || left(submitter, 100),
        tag || 'o' || (origin ->> 'kind'), tag || 'c' || schedule::text, tag || 'b' || backfill::text, tag || 's' || status],
        null);
begin
    tag := tag || 't';
    for i in 1 .. length(words) loop
        keys := array_append(keys, tag || substr(words, i, 3));
    end loop;
    return array_to_tsvector(keys);
end $$;

-- The list of pending keys is short, because whoever fills it has to empty it, and that is the run loop.
create index run_by_keys on run
    using gin (search_keys(
        id, project_id, flow, searched_text(flow, label), submitted_by, origin, schedule_id, backfill_id, status))
    with (gin_pending_list_limit = 64)
    where ended_at is not null;
