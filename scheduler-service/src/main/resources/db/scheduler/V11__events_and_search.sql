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
