-- These are read with every run and every new schedule, so they are in the row that those read anyway.
alter table project
    add job_threads     integer,
    add awaits_cut_over boolean not null default false;

create table project_import (
    project_id  bigint primary key references project on delete cascade,
    source      text not null,
    cut_over_at timestamptz
);

-- Those that belong to no project are under project 0.
create table import_notes (
    project_id bigint primary key,
    notes      json not null
);

-- A row outlasts its run, so that what retention has deleted is not imported again.
create table imported_run (
    project_id bigint references project on delete cascade,
    execution  bigint,
    primary key (project_id, execution)
);
