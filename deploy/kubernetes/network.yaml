# The services pass secrets to each other in plain HTTP. From outside, only the gateway's public port is open, and the
# namespace "monitoring" may scrape.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: private}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: sluice}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8081}]
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: sluice}
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: health}]
