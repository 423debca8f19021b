# The targets need the labels job="cotext" and service. docs/operations.md says what to do about each alert.
groups:
  - name: cotext
    rules:
      - alert: CotextGatewayDown
        expr: absent(up{job="cotext", service="gateway"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway answers.

      - alert: CotextServiceDown
        # The least over the gateways: one that is cut off from a service fails its share of the requests.
        expr: min by (upstream) (cotext_upstream_replicas{state="ready"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "A gateway has no ready replica of {{ $labels.upstream }}."

      - alert: CotextFailingRequests
        expr: |
          sum by (route) (rate(cotext_requests_total{service="gateway", status=~"5.."}[5m]))
            / sum by (route) (rate(cotext_requests_total{service="gateway"}[5m])) > 0.02
        # Longer than the window, so that one failure on a quiet route wakes nobody.
        for: 6m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the requests to {{ $labels.route }} get a 5xx."

      - alert: CotextDatabaseUnavailable
        expr: |
          sum by (service) (rate(cotext_database_calls_total{outcome="unavailable"}[1m]))
            / sum by (service) (rate(cotext_database_calls_total[1m])) > 0.1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.service }} cannot reach the database."

      - alert: CotextOverloaded
        expr: |
          sum by (upstream) (rate(cotext_upstream_attempts_total{outcome="full"}[5m]))
            / sum by (upstream) (rate(cotext_upstream_attempts_total[5m])) > 0.05
        # Long enough for the autoscaler to have had its turn.
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.upstream }} turns away {{ $value | humanizePercentage }} of what it is sent."

      - alert: CotextLongQueue
        expr: histogram_quantile(0.95, sum by (service, model, le) (rate(cotext_queue_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Work waits more than a second for {{ $labels.model }} in {{ $labels.service }}."

      - alert: CotextReplicaDown
        # Each pod by itself: during a long roll, one or another is always loading.
        expr: up{job="cotext"} == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.service }} at {{ $labels.instance }} has not answered for 10 minutes."

      - alert: CotextRestarting
        expr: changes(process_start_time_seconds{job="cotext"}[30m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.service }} at {{ $labels.instance }} has restarted {{ $value }} times in 30 minutes."

      - alert: CotextKeyRateLimited
        expr: sum by (client) (rate(cotext_rate_limited_total[5m])) > 1
        for: 15m
        labels: {severity: info}
        annotations:
          summary: "The key {{ $labels.client }} keeps running into its rate limit."
