# No `replicas`: the autoscaler owns the number, and an apply must not reset it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  # Time for every gateway to find a new pod before an old one goes.
  minReadySeconds: 10
  progressDeadlineSeconds: 1200
  template:
    metadata:
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # COTEXT_DRAIN_SECONDS, COTEXT_TIMEOUT_SECONDS for the last request, and 5 to exit. An idle pod goes after the first.
      terminationGracePeriodSeconds: 310
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchExpressions:
              - {key: cotext/role, operator: Exists}
          # Counts the pods of this revision of this Deployment only.
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: cotext
          ports:
            - {name: http, containerPort: 8080}
          envFrom:
            - configMapRef: {name: settings}
          env:
            - name: COTEXT_SERVICE_KEYS
              valueFrom:
                secretKeyRef: {name: cotext, key: COTEXT_SERVICE_KEYS}
          # A process listens once its models are loaded and warm, and its tables are migrated.
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          # Patient: restarting a pod that is only busy moves its load to the others.
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
