# Seconds waited in a second is the mean number of pieces in the queues (Little's law). It does not depend on the model or
# the device, and one long document, which enters piece by piece and cannot be shared among pods, hardly raises it.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: boundary
spec:
  scaleTargetRef: {name: boundary}
  maxReplicaCount: 64
  triggers:
    - type: prometheus
      metadata:
        query: sum(rate(cotext_queue_seconds_sum{job="cotext", service="boundary"}[1m]))
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: concreteness
spec:
  scaleTargetRef: {name: concreteness}
  maxReplicaCount: 16
  triggers:
    - type: prometheus
      metadata:
        query: sum(rate(cotext_queue_seconds_sum{job="cotext", service="concreteness"}[1m]))
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: corpus
spec:
  scaleTargetRef: {name: corpus}
  maxReplicaCount: 8
  triggers:
    - type: prometheus
      metadata:
        query: sum(rate(cotext_queue_seconds_sum{job="cotext", service="corpus"}[1m]))
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: terminology
spec:
  scaleTargetRef: {name: terminology}
  maxReplicaCount: 8
  triggers:
    - type: prometheus
      metadata:
        query: sum(rate(cotext_queue_seconds_sum{job="cotext", service="terminology"}[1m]))
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: wsi
spec:
  scaleTargetRef: {name: wsi}
  maxReplicaCount: 8
  triggers:
    - type: prometheus
      metadata:
        query: sum(rate(cotext_queue_seconds_sum{job="cotext", service="wsi"}[1m]))
