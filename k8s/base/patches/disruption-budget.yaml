apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: any
spec:
  maxUnavailable: 1
  # A pod that cannot start must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
