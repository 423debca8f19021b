# Scales the services on queued work as well as on CPU. Needs KEDA, and the monitoring component or another Prometheus.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - scaled-objects.yaml
  - network-policy.yaml

patches:
  - {path: scaling.yaml, target: {kind: ScaledObject}}
  # KEDA makes an autoscaler of its own, and refuses a Deployment that has another.
  - target: {kind: HorizontalPodAutoscaler, labelSelector: cotext/role=service}
    patch: |
      {$patch: delete, apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: any}}
