-- The span that an unfinished run's jobs belong to, so that its trace outlasts a change of leader. Empty unless traces are on.
create table run_trace (
    run_id      bigint primary key,
    traceparent text not null
);

-- A digest of the request that made a run with an Idempotency-Key, to tell a repeat from another use of the key.
create table run_request (
    run_id bigint primary key,
    digest uuid not null
);
