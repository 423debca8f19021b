apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: cotext
  # Any controller must pass bodies of 256 MiB and wait 300 s for an answer. These say so to ingress-nginx.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 256m
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "310"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "310"
    # An editor's URL can hold the text and the key, which an access log would keep.
    nginx.ingress.kubernetes.io/enable-access-log: "false"
spec:
  tls:
    - hosts: [cotext.example.com]
      secretName: cotext-tls
  rules:
    - host: cotext.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: gateway
                port: {name: http}
