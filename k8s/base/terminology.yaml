apiVersion: apps/v1
kind: Deployment
metadata:
  name: terminology
  labels: {cotext/role: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: terminology}
  template:
    metadata:
      labels: {app.kubernetes.io/name: terminology, cotext/role: service}
    spec:
      containers:
        - name: cotext
          image: cotext/terminology
          resources:
            requests: {cpu: 1, memory: 1Gi}
            # An import needs several times its file's size.
            limits: {cpu: 2, memory: 4Gi}
          env:
            - name: COTEXT_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: cotext, key: COTEXT_DATABASE_URL}
---
apiVersion: v1
kind: Service
metadata:
  name: terminology
  labels: {cotext/headless: "true"}
spec:
  selector: {app.kubernetes.io/name: terminology}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: terminology
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: terminology}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: terminology
  labels: {cotext/role: service}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: terminology}
  maxReplicas: 24
