# Here, because Kustomize reads files only from below a kustomization. k8s/components/monitoring mounts these.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

configMapGenerator:
  - name: prometheus
    files: [prometheus.yaml, alerts.yaml]
  - name: grafana
    files: [grafana-datasource.yaml, grafana-provider.yaml, dashboard.json]
  - name: grafana-settings
    envs: [grafana.env]
