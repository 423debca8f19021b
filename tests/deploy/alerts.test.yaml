# For `promtool test rules`. Each case has a series that must fire beside one that must not.
rule_files: [../../deploy/monitoring/alerts.yaml]
evaluation_interval: 1m

tests:
  - name: the last gateway goes
    interval: 1m
    input_series:
      - {series: 'up{job="cotext", service="gateway", instance="a"}', values: 1 0x20}
      - {series: 'up{job="cotext", service="gateway", instance="b"}', values: 1x4 stale}
      - {series: 'up{job="cotext", service="wsi", instance="c"}', values: 1x20}
    alert_rule_test:
      - {eval_time: 6m, alertname: CotextGatewayDown}
      - eval_time: 7m
        alertname: CotextGatewayDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No gateway answers.}

  - name: one gateway loses a service
    interval: 1m
    input_series:
      - {series: 'cotext_upstream_replicas{upstream="wsi", state="ready", instance="a"}', values: 2 0x5}
      - {series: 'cotext_upstream_replicas{upstream="wsi", state="ready", instance="b"}', values: 2x6}
      - {series: 'cotext_upstream_replicas{upstream="corpus", state="ready", instance="a"}', values: 2 0 1x4}
      - {series: 'cotext_upstream_replicas{upstream="corpus", state="unready", instance="a"}', values: 0x6}
    alert_rule_test:
      - {eval_time: 2m, alertname: CotextServiceDown}
      - eval_time: 3m
        alertname: CotextServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, upstream: wsi}
            exp_annotations: {summary: A gateway has no ready replica of wsi.}

  - name: one route keeps failing, one has bad input, and a quiet one fails once
    interval: 1m
    input_series:
      - {series: 'cotext_requests_total{service="gateway", route="/a", status="200"}', values: 0+90x20}
      - {series: 'cotext_requests_total{service="gateway", route="/a", status="504"}', values: 0+10x20}
      - {series: 'cotext_requests_total{service="gateway", route="/b", status="400"}', values: 0+50x20}
      - {series: 'cotext_requests_total{service="wsi", route="/b", status="503"}', values: 0+50x20}
      - {series: 'cotext_requests_total{service="gateway", route="/c", status="500"}', values: 0 0 1x18}
    alert_rule_test:
      - {eval_time: 6m, alertname: CotextFailingRequests}
      - eval_time: 8m
        alertname: CotextFailingRequests
        exp_alerts:
          - exp_labels: {severity: critical, route: /a}
            exp_annotations: {summary: 10% of the requests to /a get a 5xx.}

  - name: the database is gone for five minutes
    interval: 15s
    input_series:
      - {series: 'cotext_database_calls_total{service="terminology", outcome="answered"}', values: 0+15x8 120x19 135+15x20}
      - {series: 'cotext_database_calls_total{service="terminology", outcome="unavailable"}', values: 0x8 15+15x19 300x20}
      - {series: 'cotext_database_calls_total{service="boundary", outcome="unavailable"}', values: 0x8 1x40}
    alert_rule_test:
      - {eval_time: 4m, alertname: CotextDatabaseUnavailable}
      - eval_time: 5m
        alertname: CotextDatabaseUnavailable
        exp_alerts:
          - exp_labels: {severity: critical, service: terminology}
            exp_annotations: {summary: terminology cannot reach the database.}
      - {eval_time: 9m, alertname: CotextDatabaseUnavailable}

  - name: one service stays full, and another is scaled in time
    interval: 1m
    input_series:
      - {series: 'cotext_upstream_attempts_total{upstream="boundary", outcome="answered"}', values: 0+75x20}
      - {series: 'cotext_upstream_attempts_total{upstream="boundary", outcome="full"}', values: 0+25x20}
      - {series: 'cotext_upstream_attempts_total{upstream="wsi", outcome="answered"}', values: 0+75x20}
      - {series: 'cotext_upstream_attempts_total{upstream="wsi", outcome="full"}', values: 0+25x3 75x17}
    alert_rule_test:
      - eval_time: 12m
        alertname: CotextOverloaded
        exp_alerts:
          - exp_labels: {severity: warning, upstream: boundary}
            exp_annotations: {summary: boundary turns away 25% of what it is sent.}

  - name: a fifth of one model's work waits long, and a hundredth of another's
    interval: 1m
    input_series:
      - {series: 'cotext_queue_seconds_bucket{service="wsi", model="slow", le="1.0"}', values: 0+80x20}
      - {series: 'cotext_queue_seconds_bucket{service="wsi", model="slow", le="2.5"}', values: 0+100x20}
      - {series: 'cotext_queue_seconds_bucket{service="wsi", model="slow", le="+Inf"}', values: 0+100x20}
      - {series: 'cotext_queue_seconds_bucket{service="wsi", model="quick", le="1.0"}', values: 0+99x20}
      - {series: 'cotext_queue_seconds_bucket{service="wsi", model="quick", le="2.5"}', values: 0+100x20}
      - {series: 'cotext_queue_seconds_bucket{service="wsi", model="quick", le="+Inf"}', values: 0+100x20}
    alert_rule_test:
      - eval_time: 12m
        alertname: CotextLongQueue
        exp_alerts:
          - exp_labels: {severity: warning, service: wsi, model: slow}
            exp_annotations: {summary: Work waits more than a second for slow in wsi.}

  - name: one pod never starts, and one takes three minutes
    interval: 1m
    input_series:
      - {series: 'up{job="cotext", service="wsi", instance="a"}', values: 0x12}
      - {series: 'up{job="cotext", service="wsi", instance="b"}', values: 0x2 1x9}
      - {series: 'up{job="other", instance="c"}', values: 0x12}
    alert_rule_test:
      - eval_time: 11m
        alertname: CotextReplicaDown
        exp_alerts:
          - exp_labels: {severity: warning, job: cotext, service: wsi, instance: a}
            exp_annotations: {summary: wsi at a has not answered for 10 minutes.}

  - name: one pod restarts three times, and one once
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="cotext", service="wsi", instance="a"}', values: 0x3 240x3 480x3 720x3}
      - {series: 'process_start_time_seconds{job="cotext", service="wsi", instance="b"}', values: 0x3 240x11}
    alert_rule_test:
      - {eval_time: 11m, alertname: CotextRestarting}
      - eval_time: 13m
        alertname: CotextRestarting
        exp_alerts:
          - exp_labels: {severity: warning, job: cotext, service: wsi, instance: a}
            exp_annotations: {summary: wsi at a has restarted 3 times in 30 minutes.}

  - name: one key is limited all the time, and one now and then
    interval: 1m
    input_series:
      - {series: 'cotext_rate_limited_total{client="api-1"}', values: 0+600x20}
      - {series: 'cotext_rate_limited_total{client="api-2"}', values: 0+6x20}
    alert_rule_test:
      - eval_time: 17m
        alertname: CotextKeyRateLimited
        exp_alerts:
          - exp_labels: {severity: info, client: api-1}
            exp_annotations: {summary: The key api-1 keeps running into its rate limit.}
