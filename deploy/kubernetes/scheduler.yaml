apiVersion: apps/v1
kind: Deployment
metadata: {name: scheduler}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: scheduler}
  template:
    metadata:
      labels: {app.kubernetes.io/component: scheduler}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: scheduler}
      containers:
        - name: sluice
          image: sluice/scheduler
          env:
            - {name: SLUICE_DATABASE, value: sluice_scheduler}
          ports:
            - {name: health, containerPort: 8083}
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
          secret: {secretName: scheduler, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata: {name: scheduler}
spec:
  selector: {app.kubernetes.io/component: scheduler}
  ports:
    - {name: http, port: 8083}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: scheduler}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: scheduler}
