-- Its one row opens only with the key that this database's secrets are stored under.
create table key_check (
    only_row boolean primary key default true check (only_row),
    sealed   bytea not null
);

alter table alert_channel alter sealed type bytea using decode(sealed, 'base64');

-- What a project has, and what is shared with it. No row if that is nothing.
create table project_values (
    project_id  bigint primary key,
    variables   json not null,
    -- The kind of each, by name.
    connections json not null
);
