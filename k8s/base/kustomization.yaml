# Each process's file holds what is its own. What they all share is in patches/.
# Requests and limits come from the measurements under "Sizing" in docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespace.yaml
  - gateway.yaml
  - boundary.yaml
  - concreteness.yaml
  - corpus.yaml
  - terminology.yaml
  - wsi.yaml
  - ingress.yaml
  - network-policies.yaml

patches:
  - {path: patches/deployment.yaml, target: {kind: Deployment}}
  - {path: patches/headless.yaml, target: {kind: Service, labelSelector: cotext/headless}}
  - {path: patches/disruption-budget.yaml, target: {kind: PodDisruptionBudget}}
  - {path: patches/autoscaler.yaml, target: {kind: HorizontalPodAutoscaler}}

# Its name ends in a hash of its content, so a changed setting rolls the pods.
configMapGenerator:
  - name: settings
