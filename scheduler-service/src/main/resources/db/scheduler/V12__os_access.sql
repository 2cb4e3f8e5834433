alter table project add column os_access json not null
    default '{"proxy_users": [], "confined_versions": [], "confined_values": false}';
