# A pod's jobs end with it, so an executor that is told to stop drains first. Its volume holds its identity, and the
# files of failed runs that may be resumed.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: executor}
spec:
  replicas: 2
  serviceName: executor
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/component: executor}
  template:
    metadata:
      labels: {app.kubernetes.io/component: executor}
    spec:
      # A minute more than it may drain for.
      terminationGracePeriodSeconds: 3660
      containers:
        - name: sluice
          image: sluice/executor
          env:
            - {name: SLUICE_EXECUTOR_DRAIN_ON_STOP, value: 1h}
            - {name: SLUICE_EXECUTOR_SLOTS, value: "16"}
          ports:
            - {name: health, containerPort: 8085}
          # Unlike readiness, this waits for Kafka, so a rollout stops at an executor that cannot take work.
          readinessProbe:
            httpGet: {path: /actuator/health, port: health}
            timeoutSeconds: 5
          # No memory limit: at one, Kubernetes kills every process of the container, and so every job.
          resources:
            requests: {cpu: "1", memory: 4Gi}
          volumeMounts:
            - {name: data, mountPath: /var/lib/sluice}
      volumes:
        - name: secrets
          secret: {secretName: executor, defaultMode: 0440}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 50Gi}
---
apiVersion: v1
kind: Service
metadata: {name: executor}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/component: executor}
  ports:
    - {name: http, port: 8085}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: executor}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: executor}
