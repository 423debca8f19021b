apiVersion: v1
kind: Namespace
metadata:
  name: cotext
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # Only pods are refused. This tells whoever applies a Deployment that its pods would be.
    pod-security.kubernetes.io/warn: restricted
