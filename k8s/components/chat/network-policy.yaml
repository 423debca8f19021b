apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: chat
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: corpus}
  policyTypes: [Egress]
  egress:
    # A provider's endpoint: HTTPS, to public addresses only.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      ports: [{port: 443}]
    # An endpoint in the cluster.
    - to:
        - namespaceSelector:
            matchLabels: {cotext/chat: "true"}
