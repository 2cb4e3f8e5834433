apiVersion: apps/v1
kind: Deployment
metadata: {name: project}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: project}
  template:
    metadata:
      labels: {app.kubernetes.io/component: project}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: project}
      containers:
        - name: sluice
          image: sluice/project
          env:
            - {name: SLUICE_DATABASE, value: sluice_project}
          ports:
            - {name: health, containerPort: 8082}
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
          secret: {secretName: project, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata: {name: project}
spec:
  selector: {app.kubernetes.io/component: project}
  ports:
    - {name: http, port: 8082}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: project}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: project}
