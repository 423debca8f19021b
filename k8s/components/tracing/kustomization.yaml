# Sends traces to an OpenTelemetry collector. Override the address in the overlay's settings.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - network-policy.yaml

configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - COTEXT_OTLP_ENDPOINT=http://collector.observability.svc:4318
