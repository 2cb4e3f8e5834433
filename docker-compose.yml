# Sluice as separate services, with PostgreSQL, Kafka, Prometheus and Grafana. See docs/deployment.md.
name: sluice

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [default, database]
  depends_on:
    databases: {condition: service_completed_successfully}
    kafka-rights: {condition: service_completed_successfully}

x-settings: &settings
  SLUICE_SERVICES_GATEWAY: http://gateway:8081
  SLUICE_SERVICES_PROJECT: http://project:8082
  SLUICE_SERVICES_SCHEDULER: http://scheduler:8083
  SLUICE_SERVICES_LOG: http://log:8084
  SPRING_KAFKA_BOOTSTRAP_SERVERS: kafka:9092
  SPRING_KAFKA_SECURITY_PROTOCOL: SASL_PLAINTEXT
  SPRING_KAFKA_PROPERTIES_SASL_MECHANISM: PLAIN
  SLUICE_JOBS_USER: ${SLUICE_JOBS_USER:-}
  SLUICE_JOBS_TRUST_ALL_USERS: ${SLUICE_JOBS_TRUST_ALL_USERS:-false}
  LOGGING_STRUCTURED_FORMAT_CONSOLE: ${SLUICE_LOG_FORMAT:-}

x-health: &health
  interval: 5s
  start_period: 3m

services:
  gateway:
    <<: *service
    image: sluice/gateway
    build: {context: ., dockerfile: deploy/Dockerfile, target: gateway}
    environment:
      <<: *settings
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/sluice_gateway
      SPRING_DATASOURCE_USERNAME: sluice_gateway
    volumes: ["gateway-secrets:/etc/sluice/secrets:ro", /tmp]
    ports: ["${SLUICE_HOST:-127.0.0.1}:${SLUICE_PORT:-8081}:8081"]
    healthcheck:
      <<: *health
      test: curl --silent --fail localhost:9081/actuator/health/readiness

  project:
    <<: *service
    image: sluice/project
    build: {context: ., dockerfile: deploy/Dockerfile, target: project}
    environment:
      <<: *settings
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/sluice_project
      SPRING_DATASOURCE_USERNAME: sluice_project
    volumes: ["project-secrets:/etc/sluice/secrets:ro", /tmp]
    healthcheck:
      <<: *health
      test: curl --silent --fail localhost:8082/actuator/health/readiness

  scheduler:
    <<: *service
    image: sluice/scheduler
    build: {context: ., dockerfile: deploy/Dockerfile, target: scheduler}
    scale: 2
    environment:
      <<: *settings
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/sluice_scheduler
      SPRING_DATASOURCE_USERNAME: sluice_scheduler
      SLUICE_SCHEDULER_PUBLIC_URL: ${SLUICE_PUBLIC_URL:-http://127.0.0.1:${SLUICE_PORT:-8081}}
      SLUICE_SCHEDULER_CLOSED_ADDRESSES: gateway:9081,prometheus:9090
    volumes: ["scheduler-secrets:/etc/sluice/secrets:ro", /tmp]
    healthcheck:
      <<: *health
      test: curl --silent --fail localhost:8083/actuator/health/readiness

  log:
    <<: *service
    image: sluice/log
    build: {context: ., dockerfile: deploy/Dockerfile, target: log}
    environment:
      <<: *settings
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/sluice_log
      SPRING_DATASOURCE_USERNAME: sluice_log
    volumes: ["log-secrets:/etc/sluice/secrets:ro", /tmp]
    healthcheck:
      <<: *health
      test: curl --silent --fail localhost:8084/actuator/health/readiness

  # It keeps the default capabilities, which sudo needs to switch to a job user, and cannot reach the database.
  executor:
    image: sluice/executor
    build: {context: ., dockerfile: deploy/Dockerfile, target: executor}
    restart: unless-stopped
    scale: ${SLUICE_EXECUTORS:-2}
    environment:
      <<: *settings
      SLUICE_EXECUTOR_DRAIN_ON_STOP: 1h
    stop_grace_period: 61m
    # Each replica gets a data folder of its own, and keeps it when its container is made anew.
    volumes: ["executor-secrets:/etc/sluice/secrets:ro", /var/lib/sluice]
    # So that these are stopped only after it has drained.
    depends_on: [project, scheduler, log]
    healthcheck:
      <<: *health
      test: curl --silent --fail localhost:8085/actuator/health

  # The one container that runs as root, to hand each folder to its owner. The other programs' images have users of
  # their own, and only they mount their folders.
  secrets:
    image: sluice/base
    build: {context: ., dockerfile: deploy/Dockerfile, target: base}
    user: "0"
    network_mode: none
    command:
      - bash
      - -ec
      - |
        /opt/sluice/make-secrets /secrets
        chown -R 10001:10001 /secrets/{gateway,project,scheduler,log,executor}
        chmod -R a+rX /secrets/{postgres,kafka,grafana}
    volumes:
      - gateway-secrets:/secrets/gateway
      - project-secrets:/secrets/project
      - scheduler-secrets:/secrets/scheduler
      - log-secrets:/secrets/log
      - executor-secrets:/secrets/executor
      - postgres-secrets:/secrets/postgres
      - kafka-secrets:/secrets/kafka
      - grafana-secrets:/secrets/grafana

  postgres:
    image: postgres:18
    restart: unless-stopped
    user: postgres
    shm_size: 256m
    environment:
      POSTGRES_PASSWORD_FILE: /etc/sluice/secrets/postgres
    volumes: ["postgres-secrets:/etc/sluice/secrets:ro", "postgres:/var/lib/postgresql"]
    networks: [database]
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      test: pg_isready --host 127.0.0.1

  databases:
    image: postgres:18
    user: postgres
    command:
      - bash
      - -ec
      - PGPASSWORD=$$(</etc/sluice/secrets/postgres) /opt/sluice/create-databases /etc/sluice/secrets
    environment: {PGHOST: postgres, PGUSER: postgres}
    volumes: ["postgres-secrets:/etc/sluice/secrets:ro", "./deploy/postgres:/opt/sluice:ro"]
    networks: [database]
    depends_on:
      postgres: {condition: service_healthy}

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    command:
      - bash
      - -ec
      - |
        /opt/kafka/bin/kafka-storage.sh format --ignore-formatted --cluster-id c2x1aWNlLWNvbXBvc2UtMQ \
          --config /opt/sluice/server.properties
        exec /opt/kafka/bin/kafka-server-start.sh /opt/sluice/server.properties
    environment:
      KAFKA_HEAP_OPTS: -Xmx512m
      KAFKA_OPTS: -Djava.security.auth.login.config=/etc/sluice/secrets/jaas.conf
    volumes: ["kafka-secrets:/etc/sluice/secrets:ro", "./deploy/kafka:/opt/sluice:ro", "kafka:/var/lib/kafka/data"]
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9092"]

  kafka-rights:
    image: apache/kafka:4.4.0
    command: /opt/sluice/grant-rights --bootstrap-server kafka:9092 --command-config /etc/sluice/secrets/client.properties
    volumes: ["kafka-secrets:/etc/sluice/secrets:ro", "./deploy/kafka:/opt/sluice:ro"]
    depends_on:
      kafka: {condition: service_healthy}

  # It asks for no login, so it has no port on the host.
  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes: ["./deploy/monitoring/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    networks: [default, monitoring]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /etc/sluice/secrets/admin
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - grafana-secrets:/etc/sluice/secrets:ro
      - ./deploy/monitoring/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/monitoring/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    networks: [monitoring]
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    depends_on:
      secrets: {condition: service_completed_successfully}

networks:
  database: {internal: true}
  monitoring:

volumes:
  postgres:
  kafka:
  prometheus:
  grafana:
  gateway-secrets:
  project-secrets:
  scheduler-secrets:
  log-secrets:
  executor-secrets:
  postgres-secrets:
  kafka-secrets:
  grafana-secrets:
