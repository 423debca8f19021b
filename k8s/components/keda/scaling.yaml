- {op: add, path: /spec/minReplicaCount, value: 2}
- {op: add, path: /spec/triggers/0/metadata/serverAddress, value: "http://prometheus.cotext.svc:9090"}
# Waiting pieces for each pod.
- {op: add, path: /spec/triggers/0/metadata/threshold, value: "2"}
# Parsing, matching and clustering wait in no model's queue.
- op: add
  path: /spec/triggers/-
  value: {type: cpu, metricType: Utilization, metadata: {value: "70"}}
- op: add
  path: /spec/advanced
  value:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 30
        scaleDown:
          stabilizationWindowSeconds: 300
          policies:
            - {type: Percent, value: 25, periodSeconds: 60}
