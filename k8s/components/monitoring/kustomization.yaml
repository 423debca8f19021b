# Prometheus and Grafana, configured as in Compose. The history lasts as long as the pod.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - ../../../deploy/monitoring
  - prometheus.yaml
  - grafana.yaml
