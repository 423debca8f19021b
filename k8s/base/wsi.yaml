apiVersion: apps/v1
kind: Deployment
metadata:
  name: wsi
  labels: {cotext/role: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: wsi}
  template:
    metadata:
      labels: {app.kubernetes.io/name: wsi, cotext/role: service}
    spec:
      containers:
        - name: cotext
          image: cotext/wsi
          resources:
            requests: {cpu: 1, memory: 1792Mi}
            limits: {cpu: 2, memory: 4Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: wsi
  labels: {cotext/headless: "true"}
spec:
  selector: {app.kubernetes.io/name: wsi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wsi
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: wsi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: wsi
  labels: {cotext/role: service}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: wsi}
  maxReplicas: 8
