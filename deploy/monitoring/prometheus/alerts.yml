# These assume one installation for each Prometheus, scraped by a job named "sluice".
groups:
  - name: sluice-work
    rules:
      - alert: SluiceNoLeader
        expr: absent(sluice_scheduler_leading == 1)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No scheduler leads, so nothing starts. Check the schedulers and their database.
      - alert: SluiceNoExecutor
        expr: max(sluice_executors{state="open"}) == 0 and max(sluice_scheduler_leading) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No executor takes new runs. They are down or draining, or Kafka is away.
      - alert: SluiceSchedulesLate
        expr: max(sluice_schedule_lateness_seconds_max) > 60
        labels: {severity: warning}
        annotations:
          summary: A scheduled run was made {{ $value | humanizeDuration }} after its due time.
      - alert: SluiceDueTimesWithoutRun
        expr: sum by (outcome) (increase(sluice_schedule_due_total{outcome=~"MISSED|REFUSED|SUSPENDED"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Due times got no run, as {{ $labels.outcome }}. The schedules' ledgers say why.
      - alert: SluiceDispatchSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(sluice_dispatch_delay_seconds_bucket[5m]))) > 5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Jobs that have a slot take {{ $value | humanizeDuration }} to start. Check the executors, Kafka and the project service.
      - alert: SluiceSlotsFull
        expr: max(sluice_slots_busy) >= max(sluice_slots) and sum(sluice_jobs_queued) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Every slot is in use and jobs wait. Add executors.
      - alert: SluiceUnknownQueue
        expr: max(sluice_jobs_queued{queue="(unknown)"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Jobs wait in a queue that no executor serves. GET /api/v1/queues names it.
      - alert: SluiceRunsFailing
        expr: >-
          sum(increase(sluice_runs_ended_total{status="FAILED"}[15m])) > 5
          and sum(increase(sluice_runs_ended_total{status="FAILED"}[15m])) / sum(increase(sluice_runs_ended_total[15m])) > 0.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: More than half of all runs fail. Look for a cause that they share.
      - alert: SluiceAttemptsLost
        expr: sum(increase(sluice_attempts_lost_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Attempts were lost with their executor or their process.

  - name: sluice-services
    rules:
      - alert: SluiceServiceAbsent
        expr: >-
          absent(process_uptime_seconds{service="api-gateway"})
          or absent(process_uptime_seconds{service="project-service"})
          or absent(process_uptime_seconds{service="log-service"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No instance of {{ $labels.service }} answers.
      - alert: SluiceInstanceDown
        expr: up{job="sluice"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: SluiceExecutorShortOfDisk
        expr: sluice_executor_short_of_disk == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} takes no jobs, because it is short of disk space."
      - alert: SluiceApiErrors
        expr: >-
          sum(rate(http_server_requests_seconds_count{service="api-gateway",outcome="SERVER_ERROR"}[5m]))
          / sum(rate(http_server_requests_seconds_count{service="api-gateway"}[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the gateway's replies are server errors."
      - alert: SluiceConsumerLag
        expr: max by (topic) (sluice_consumer_lag_seconds_max) > 30
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Messages on {{ $labels.topic }} are {{ $value | humanizeDuration }} old when they are read.
      - alert: SluiceLogsNotStored
        # A busy executor always has a few on their way.
        expr: >-
          sluice_executor_logs_unfinished - sluice_executor_running
          > sum without (outcome) (increase(sluice_executor_attempts_total[1m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} holds logs of ended jobs that the log service has not stored."
      - alert: SluiceOutboxStuck
        expr: max by (outbox) (sluice_outbox_waiting) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The outbox of {{ $labels.outbox }} does not empty.
      - alert: SluiceEventsUnpublished
        expr: max(sluice_events_unpublished) > 0 and sum(rate(sluice_events_published_total[5m])) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Events wait for Kafka.
      - alert: SluiceDeliveriesGivenUp
        expr: sum by (carrier) (increase(sluice_deliveries_total{outcome="given-up"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Deliveries of the kind {{ $labels.carrier }} were given up. The scheduler's log names them.
      - alert: SluiceMessagesSetAside
        expr: sum by (topic) (increase(sluice_messages_set_aside_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Messages on {{ $labels.topic }} could not be read or handled. Search the services' logs for "Set aside".
      - alert: SluiceWorkSetAside
        expr: sum by (kind) (increase(sluice_scheduler_set_aside_total[15m])) > 0
        labels: {severity: critical}
        annotations:
          summary: The scheduler could not handle a {{ $labels.kind }}. Search its log for "Set aside".
