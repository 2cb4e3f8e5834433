# One target for each service. From the root of the checkout:
#   docker build --file deploy/Dockerfile --target scheduler --tag sluice/scheduler .

FROM node:22-bookworm-slim AS node

FROM maven:3.9-eclipse-temurin-17 AS build
COPY --from=node /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -Dmaven.test.skip --also-make \
        --projects api-gateway,project-service,scheduler-service,executor-service,log-service package

FROM eclipse-temurin:17-jre-noble AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl tini \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 sluice \
    && useradd --uid 10001 --gid sluice --home-dir /var/lib/sluice sluice \
    && install --directory --owner sluice --group sluice --mode 700 /var/lib/sluice
COPY deploy/jvm.options deploy/make-secrets /opt/sluice/
ENV SERVER_ADDRESS=0.0.0.0 \
    SPRING_CONFIG_IMPORT=optional:configtree:/etc/sluice/secrets/
USER 10001:10001
# tini reaps what jobs leave behind, and passes a stop to the JVM alone.
ENTRYPOINT ["tini", "--"]
CMD ["java", "@/opt/sluice/jvm.options", "-jar", "/opt/sluice/service.jar"]

FROM base AS gateway
COPY --from=build /src/api-gateway/target/sluice-api-gateway-exec.jar /opt/sluice/service.jar
ENV MANAGEMENT_SERVER_PORT=9081
EXPOSE 8081 9081

FROM base AS project
COPY --from=build /src/project-service/target/sluice-project-service-exec.jar /opt/sluice/service.jar
EXPOSE 8082

FROM base AS scheduler
COPY --from=build /src/scheduler-service/target/sluice-scheduler-service-exec.jar /opt/sluice/service.jar
EXPOSE 8083

FROM base AS log
COPY --from=build /src/log-service/target/sluice-log-service-exec.jar /opt/sluice/service.jar
EXPOSE 8084

# Build on this one to add what your jobs need. The account "job" is there for sluice.jobs.user.
FROM base AS executor
USER root
RUN apt-get update \
    && apt-get install --yes --no-install-recommends acl python3 sudo \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10002 --create-home job \
    && echo 'sluice ALL=(job) NOPASSWD: ALL' >/etc/sudoers.d/sluice \
    && chmod 440 /etc/sudoers.d/sluice
COPY --from=build /src/executor-service/target/sluice-executor-service-exec.jar /opt/sluice/service.jar
ENV SLUICE_EXECUTOR_DATA=/var/lib/sluice/executor
USER 10001:10001
EXPOSE 8085
