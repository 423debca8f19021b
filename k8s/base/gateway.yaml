apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: {cotext/role: gateway}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway, cotext/role: gateway}
    spec:
      containers:
        - name: cotext
          image: cotext/gateway
          resources:
            requests: {cpu: 1, memory: 128Mi}
            # Room for a full backlog of bodies. No CPU limit: a throttled gateway would delay every request.
            limits: {memory: 1Gi}
          env:
            - {name: COTEXT_UPSTREAMS__BOUNDARY, value: "http://boundary:8080"}
            - {name: COTEXT_UPSTREAMS__CONCRETENESS, value: "http://concreteness:8080"}
            - {name: COTEXT_UPSTREAMS__CORPUS, value: "http://corpus:8080"}
            - {name: COTEXT_UPSTREAMS__TERMINOLOGY, value: "http://terminology:8080"}
            - {name: COTEXT_UPSTREAMS__WSI, value: "http://wsi:8080"}
            - name: COTEXT_API_KEYS
              valueFrom:
                secretKeyRef: {name: cotext, key: COTEXT_API_KEYS}
            - name: COTEXT_ADMIN_KEYS
              valueFrom:
                secretKeyRef: {name: cotext, key: COTEXT_ADMIN_KEYS}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway-replicas
  labels: {cotext/headless: "true"}
spec:
  selector: {app.kubernetes.io/name: gateway}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: gateway}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway
  labels: {cotext/role: gateway}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gateway}
  maxReplicas: 8
---
# What clients call. Unlike gateway-replicas, which is for Prometheus, it leads to ready pods only.
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: {app.kubernetes.io/name: gateway}
  ports:
    - {name: http, port: 8080, targetPort: http}
