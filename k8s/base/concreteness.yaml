apiVersion: apps/v1
kind: Deployment
metadata:
  name: concreteness
  labels: {cotext/role: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: concreteness}
  template:
    metadata:
      labels: {app.kubernetes.io/name: concreteness, cotext/role: service}
    spec:
      containers:
        - name: cotext
          image: cotext/concreteness
          resources:
            requests: {cpu: 1, memory: 768Mi}
            limits: {cpu: 2, memory: 1536Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: concreteness
  labels: {cotext/headless: "true"}
spec:
  selector: {app.kubernetes.io/name: concreteness}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: concreteness
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: concreteness}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: concreteness
  labels: {cotext/role: service}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: concreteness}
  maxReplicas: 16
