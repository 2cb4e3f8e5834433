create index project_event_by_age on project_event (happened_at);
