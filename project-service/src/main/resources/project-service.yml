server.port: 8082

spring:
  flyway.locations: classpath:db/project
  # A long purge must not hold up redelivery.
  task.scheduling.pool.size: 2

sluice.project:
  # Job types that the executors' plug-ins add, so that an upload does not warn about them.
  plugin-job-types: []
  # How often a change that has not reached the scheduler is sent again.
  redelivery-interval: 2s
  # How often versions past sluice.limits.versions are looked for.
  purge-interval: 1h
  audit-retention: 400d
