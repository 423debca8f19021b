# For Compose and Kubernetes alike: in both, a service's name resolves to each of its replicas.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: cotext
    dns_sd_configs:
      - names: [gateway-replicas, boundary, concreteness, corpus, terminology, wsi]
        type: A
        port: 8080
        refresh_interval: 10s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        regex: "([a-z]+).*"
        target_label: service
