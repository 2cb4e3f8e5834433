alter table attempt
    -- The attempt from which retries count, if a person has cleared the job.
    add cleared_at integer,
    -- The list of a forEach node. Its items have rows of their own.
    add items      json;
