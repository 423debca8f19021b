apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: any
spec:
  minReplicas: 2
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
  behavior:
    # Loading models, or one long document, takes a whole core for a while, and more pods would not help.
    scaleUp:
      stabilizationWindowSeconds: 60
    scaleDown:
      stabilizationWindowSeconds: 300
      policies:
        - {type: Percent, value: 25, periodSeconds: 60}
