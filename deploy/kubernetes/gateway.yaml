apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/component: gateway}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: gateway}
      containers:
        - name: sluice
          image: sluice/gateway
          env:
            - {name: SLUICE_DATABASE, value: sluice_gateway}
          ports:
            - {name: public, containerPort: 8081}
            - {name: health, containerPort: 9081}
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
          secret: {secretName: gateway, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {app.kubernetes.io/component: gateway}
  ports:
    - {name: http, port: 8081}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gateway}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: gateway}
