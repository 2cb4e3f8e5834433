server.port: 8084

spring:
  flyway.locations: classpath:db/log
  # Every query here is an index lookup, even if it was planned while the tables were still empty.
  datasource.hikari.connection-init-sql: set enable_seqscan = off
  # A flood is then stored with a commit for every few megabytes, and not for each shipment.
  kafka.consumer.properties:
    max.partition.fetch.bytes: 4194304
    receive.buffer.bytes: -1

sluice.limits:
  log-age: 30d
  log-range: 8MB
  log-search: 32MB
