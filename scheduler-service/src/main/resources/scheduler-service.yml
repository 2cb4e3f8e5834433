server.port: 8083

spring:
  flyway.locations: classpath:db/scheduler, classpath:db/audit-outbox
  datasource.hikari:
    # After a quiet spell, the run loop should not have to wait for a chore's connection.
    minimum-idle: 2
    # A database that hangs must not hold the run loop for ever.
    data-source-properties.socketTimeout: 60
  # With thousands of unfinished runs PostgreSQL would compile queries that are over sooner than that.
  datasource.hikari.connection-init-sql: set jit = off

# How often history past sluice.limits.run-age is looked for.
sluice.scheduler.purge-interval: 10m
sluice.scheduler.most-jobs: ${sluice.limits.jobs:100000}
sluice.limits.streams: 5000
sluice.limits.subscriptions-per-user: 20
