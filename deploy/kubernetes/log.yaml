apiVersion: apps/v1
kind: Deployment
metadata: {name: log}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: log}
  template:
    metadata:
      labels: {app.kubernetes.io/component: log}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: log}
      containers:
        - name: sluice
          image: sluice/log
          env:
            - {name: SLUICE_DATABASE, value: sluice_log}
          ports:
            - {name: health, containerPort: 8084}
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: health}
            timeoutSeconds: 5
          # It goes on answering until it has been taken out of its Service.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 2560Mi}
      volumes:
        - name: secrets
          secret: {secretName: log, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata: {name: log}
spec:
  selector: {app.kubernetes.io/component: log}
  ports:
    - {name: http, port: 8084}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: log}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: log}
