# What the five workloads have in common. Each names a port "health" and a volume "secrets".
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes of services' names could be taken for settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sluice
          envFrom:
            - configMapRef: {name: settings}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: health}
            periodSeconds: 2
            failureThreshold: 150
          # It does not depend on PostgreSQL or Kafka, so their outage restarts nothing.
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: health}
            timeoutSeconds: 10
            failureThreshold: 12
          volumeMounts:
            - {name: secrets, mountPath: /etc/sluice/secrets, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
