apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: tracing
spec:
  podSelector:
    matchExpressions:
      - {key: cotext/role, operator: Exists}
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector: {}
      ports: [{port: 4318}]
