-- Audit entries, as JSON, that the project service has yet to take.
create table if not exists audit_outbox (
    number bigint generated always as identity primary key,
    batch  text not null
);
