# PostgreSQL and Kafka are your own. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sluice
labels:
  - pairs: {app.kubernetes.io/name: sluice}
    includeSelectors: true

resources: [gateway.yaml, project.yaml, scheduler.yaml, log.yaml, executor.yaml, network.yaml]

patches:
  - path: every-pod.yaml
    target: {kind: Deployment|StatefulSet}

configMapGenerator:
  - name: settings
    envs: [settings.env]

# Set newName and newTag to where you have pushed them.
images:
  - {name: sluice/gateway, newTag: latest}
  - {name: sluice/project, newTag: latest}
  - {name: sluice/scheduler, newTag: latest}
  - {name: sluice/log, newTag: latest}
  - {name: sluice/executor, newTag: latest}
