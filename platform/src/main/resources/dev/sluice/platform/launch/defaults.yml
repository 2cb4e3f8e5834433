# What every service starts from. Its own file, the environment and the command line all come first.
server:
  address: 127.0.0.1
  shutdown: graceful
  # On a cloud platform Spring would believe these headers from any private address.
  forward-headers-strategy: none
  max-http-request-header-size: 64KB
  tomcat:
    max-keep-alive-requests: -1
    threads.min-spare: 2

spring:
  main:
    banner-mode: "off"
    log-startup-info: false
  lifecycle.timeout-per-shutdown-phase: 3s
  mvc:
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  # A service that takes uploads turns this on.
  servlet.multipart.enabled: false

  datasource.hikari:
    pool-name: ${spring.application.name}
    maximum-pool-size: 8
    # Each connection is a process of PostgreSQL's, with memory of its own.
    minimum-idle: 1
    idle-timeout: 60000
    connection-timeout: 5000
  # The database may still be starting.
  flyway:
    connect-retries: 120
    connect-retries-interval: 1s
  jpa:
    open-in-view: false
    hibernate.ddl-auto: none
    properties:
      hibernate.boot.allow_jdbc_metadata_access: false
      jakarta.persistence.database-product-name: PostgreSQL
      jakarta.persistence.database-major-version: 14
      jakarta.persistence.validation.mode: none

  kafka:
    properties:
      enable.metrics.push: false
      metric.reporters: ""
      reconnect.backoff.max.ms: 500
      retry.backoff.ms: 25
      retry.backoff.max.ms: 500
    admin.properties:
      request.timeout.ms: 5000
      default.api.timeout.ms: 5000
    producer:
      batch-size: 128KB
      # What a broker loses is said again, so there is no need to wait for its replicas.
      acks: 1
      properties:
        linger.ms: 0
        max.block.ms: 100
        # Heartbeats repeat what is lost, so an old message is better dropped than delivered.
        request.timeout.ms: 3000
        delivery.timeout.ms: 5000
        # One request at a time keeps the order, with no producer state for an emptied broker to forget.
        enable.idempotence: false
        max.in.flight.requests.per.connection: 1
        # The first message after a quiet spell must not wait for its topic to be looked up again.
        metadata.max.idle.ms: 315360000000
    consumer:
      max-poll-records: 10000
      fetch-max-wait: 1s
      heartbeat-interval: 1500ms
      properties:
        allow.auto.create.topics: false
        # The least that a broker allows by default.
        session.timeout.ms: 6000

sluice.limits.run-age: 400d

management:
  endpoints.web.exposure.include: health, prometheus
  endpoint.health.probes.enabled: true
  metrics:
    use-global-registry: false
    tags.service: ${spring.application.name}

springdoc:
  api-docs.path: /internal/v1/openapi.json
  paths-to-match: /api/v1/**
  default-produces-media-type: application/json
  writer-with-order-by-keys: true

logging.level:
  com.zaxxer.hikari: warn
  # These two are the broker's, when it shares the JVM.
  kafka: error
  state.change.logger: error
  org.apache.catalina: warn
  org.apache.coyote: warn
  org.apache.kafka: error
  org.flywaydb: warn
  org.hibernate: warn
  org.springdoc: error
  org.springframework: warn
  # Messages says once that Kafka is out of reach; this would say so at every try.
  org.springframework.kafka.core.KafkaAdmin: "off"
