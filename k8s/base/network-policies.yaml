apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nothing-but-dns
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    # No peer is named: the resolver may be a pod or a cache on the node.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
spec:
  podSelector:
    matchLabels: {cotext/role: gateway}
  policyTypes: [Ingress, Egress]
  ingress:
    # From anywhere, since it asks for a key.
    - ports: [{port: 8080}]
  egress:
    - to:
        - podSelector:
            matchLabels: {cotext/role: service}
      ports: [{port: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: services
spec:
  podSelector:
    matchLabels: {cotext/role: service}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {cotext/role: gateway}
        # For a Prometheus of the cluster's own.
        - namespaceSelector:
            matchLabels: {cotext/may-scrape: "true"}
      ports: [{port: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: database-users
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [boundary, terminology]}
  policyTypes: [Egress]
  egress:
    # No peer is named, since the database may be outside the cluster. The postgres component narrows this.
    - ports: [{port: 5432}]
