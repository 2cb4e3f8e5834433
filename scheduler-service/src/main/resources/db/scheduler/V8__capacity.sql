-- Slots in use are not stored: they follow from the attempts that have not ended.
create table pool (
    name         text primary key,
    slots        integer not null,
    per_executor boolean not null,
    description  text    not null
);

-- By id, so that a project which is made anew under an old name inherits nothing.
create table queue_restriction (
    name     text primary key,
    projects bigint[] not null
);

alter table executor
    add column advert   json,
    add column draining boolean not null default false;

-- As executor and executor_used, for the run's jobs of each named queue.
alter table run add column queue_homes json;
