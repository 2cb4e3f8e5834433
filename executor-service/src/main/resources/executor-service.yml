server.port: 8085

sluice:
  # An executor is not told the services' secret. With this one, nobody can call its /internal routes.
  service-secret: ${random.uuid}
  executor:
    data: executor-data
    config: ${sluice.executor.data}/config
    plugins: ${sluice.executor.data}/plugins
    shared-folder: /var/tmp
    slots: 64
    queues: default
    kill-grace: 10s
    drain-on-stop: 0s
    cache-size: 10GB
    keep-failed-runs: 3d
  jobs:
    user: ""
    trust-all-users: true
    proxy-users: true
  limits:
    log-size: 1GB
    output-size: 1MB
    value-size: 1MB
