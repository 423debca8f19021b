# The name resolves to every pod, and the gateway chooses among them for each request.
apiVersion: v1
kind: Service
metadata:
  name: any
spec:
  clusterIP: None
  # The gateway probes readiness itself. A pod that is in DNS while it loads gets traffic the moment it listens.
  publishNotReadyAddresses: true
  ports:
    - {name: http, port: 8080, targetPort: http}
