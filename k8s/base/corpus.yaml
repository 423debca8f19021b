apiVersion: apps/v1
kind: Deployment
metadata:
  name: corpus
  labels: {cotext/role: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: corpus}
  template:
    metadata:
      labels: {app.kubernetes.io/name: corpus, cotext/role: service}
    spec:
      containers:
        - name: cotext
          image: cotext/corpus
          resources:
            requests: {cpu: 1, memory: 768Mi}
            limits: {cpu: 2, memory: 1536Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: corpus
  labels: {cotext/headless: "true"}
spec:
  selector: {app.kubernetes.io/name: corpus}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: corpus
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: corpus}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: corpus
  labels: {cotext/role: service}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: corpus}
  maxReplicas: 8
