apiVersion: 1
providers:
  - name: cotext
    type: file
    options: {path: /etc/grafana/dashboards}
