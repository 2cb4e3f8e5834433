server:
  port: 8081
  tomcat:
    # Azkaban takes forms this large, and its scripts leave brackets and JSON in queries unencoded.
    max-http-form-post-size: 10MB
    max-parameter-count: 100000
    relaxed-query-chars: ['[', ']', '{', '}', '"', '|', '^', '\', '<', '>', '`']
    # Many clients read no reply until they have sent their whole upload, even a refusal. This has to be well
    # over sluice.limits.archive-size for them to read that one, and is the most that Tomcat takes.
    max-swallow-size: 2047MB

spring:
  flyway.locations: classpath:db/gateway, classpath:db/audit-outbox
  web.resources.add-mappings: false

sluice:
  services.gateway: http://127.0.0.1:${server.port}
  token-lifetime: 15m
  session-idle-time: 10h
  provider-login-lifetime: 12h
  limits:
    api-token-lifetime: 366d
    users-file-size: 1MB
    streams: 4000
    streams-per-user: 2000
