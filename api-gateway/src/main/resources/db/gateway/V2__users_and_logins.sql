-- One row. Every change to who may do what raises it, which tells each gateway to forget what it has cached.
create table revision (
    number bigint not null
);
insert into revision values (1);

create table roles (
    name        text primary key,
    permissions text[] not null
);
insert into roles values ('admin', '{ADMIN}');

-- A group needs a row only to have roles.
create table groups (
    name  text primary key,
    roles text[] not null
);

alter table users
    alter column password_hash drop not null,
    add column source           text not null default 'LOCAL',
    -- What the source knows the user by. Null for a local user.
    add column subject          text,
    add column email            text,
    add column disabled         boolean not null default false,
    add column groups           text[] not null default '{}',
    add column provider_groups  text[] not null default '{}',
    add column roles            text[] not null default '{}',
    add column proxy_users      text[] not null default '{}',
    -- Raising it ends the user's sessions, even one whose password is being checked at that moment.
    add column login_generation integer not null default 0,
    add column created_at       timestamptz not null default now(),
    add unique (source, subject);
create unique index users_by_name_in_any_case on users (lower(name));
update users set roles = '{admin}' where name = 'admin';

alter table sessions
    add column kind             text not null default 'AZKABAN',
    add column login_generation integer not null default 0,
    add column ends_at          timestamptz;

alter table signing_keys
    add column created_at timestamptz not null default now(),
    add column retires_at timestamptz;

create table api_tokens (
    id           bigint generated always as identity primary key,
    secret_hash  text not null unique,
    user_name    text not null references users on delete cascade,
    name         text not null,
    permissions  text[] not null,
    projects     text[],
    created_at   timestamptz not null default now(),
    expires_at   timestamptz not null,
    last_used_at timestamptz,
    unique (user_name, name)
);

-- The name is hashed, because people type passwords into that field.
create table login_attempts (
    name_hash    text not null,
    address      text not null,
    failures     integer not null,
    last_attempt timestamptz not null default now(),
    -- Whether this user has logged in from this address.
    familiar     boolean not null,
    primary key (name_hash, address)
);
create index login_attempts_by_address on login_attempts (address);
create index login_attempts_by_age on login_attempts (familiar, last_attempt);
