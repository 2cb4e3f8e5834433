-- Whether someone who is no admin has uploaded the version, or has overridden one of its jobs.
alter table project_version add column confined boolean not null default false;

-- The scheduler has yet to hear of the proxy users.
update project set revision = revision + 1;
