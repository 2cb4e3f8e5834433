# For docker-compose.yml, where a service's name resolves to all of its replicas.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: sluice
    metrics_path: /actuator/prometheus
    dns_sd_configs:
      - {names: [gateway], type: A, port: 9081}
      - {names: [project], type: A, port: 8082}
      - {names: [scheduler], type: A, port: 8083}
      - {names: [log], type: A, port: 8084}
      - {names: [executor], type: A, port: 8085}
