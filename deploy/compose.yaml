# The whole system on one machine. Run deploy/make-secrets first. docs/deployment.md has the commands.
name: cotext

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

x-build: &build
  context: ..
  dockerfile: deploy/Dockerfile

x-service-keys: &service-keys
  COTEXT_SERVICE_KEYS: ${COTEXT_SERVICE_KEYS:?run deploy/make-secrets}

x-process: &process
  <<: *hardened
  env_file:
    - &settings {path: settings.env, required: false}
  environment: *service-keys
  networks: [inside]
  # COTEXT_DRAIN_SECONDS, COTEXT_TIMEOUT_SECONDS for the last request, and 5 to exit.
  stop_grace_period: 310s
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8080/health/ready')"]
    interval: 10s
    timeout: 10s
    start_period: 300s

x-database-user: &database-user
  environment:
    <<: *service-keys
    COTEXT_DATABASE_URL: ${COTEXT_DATABASE_URL:?run deploy/make-secrets}
  depends_on:
    postgres: {condition: service_healthy}

services:
  gateway:
    <<: *process
    image: cotext/gateway:0.1.0
    build: {<<: *build, target: gateway}
    mem_limit: 1g
    environment:
      <<: *service-keys
      COTEXT_API_KEYS: ${COTEXT_API_KEYS:?run deploy/make-secrets}
      COTEXT_ADMIN_KEYS: ${COTEXT_ADMIN_KEYS:?run deploy/make-secrets}
      COTEXT_UPSTREAMS__BOUNDARY: http://boundary:8080
      COTEXT_UPSTREAMS__CONCRETENESS: http://concreteness:8080
      COTEXT_UPSTREAMS__CORPUS: http://corpus:8080
      COTEXT_UPSTREAMS__TERMINOLOGY: http://terminology:8080
      COTEXT_UPSTREAMS__WSI: http://wsi:8080
    ports: ["127.0.0.1:8080:8080"]
    networks:
      inside: {aliases: [gateway-replicas]}
      outside:

  boundary:
    <<: [*database-user, *process]
    image: cotext/boundary:0.1.0
    build: {<<: *build, target: boundary}
    mem_limit: 3g

  concreteness:
    <<: *process
    image: cotext/concreteness:0.1.0
    build: {<<: *build, target: concreteness}
    mem_limit: 1536m

  corpus:
    <<: *process
    image: cotext/corpus:0.1.0
    build: {<<: *build, target: corpus}
    mem_limit: 1536m
    env_file: [chat.env, *settings]
    # For the chat endpoint. It calls nothing while COTEXT_CHAT_URL is empty.
    networks: [inside, outside]

  terminology:
    <<: [*database-user, *process]
    image: cotext/terminology:0.1.0
    build: {<<: *build, target: terminology}
    mem_limit: 4g

  wsi:
    <<: *process
    image: cotext/wsi:0.1.0
    build: {<<: *build, target: wsi}
    mem_limit: 4g

  postgres:
    <<: *hardened
    image: postgres:17-bookworm
    # An error's detail may quote users' text.
    command: [-c, log_error_verbosity=terse]
    user: "999:999"
    environment:
      POSTGRES_USER: cotext
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-secrets}
    tmpfs: [/tmp, "/var/run/postgresql:uid=999,gid=999"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [inside]
    healthcheck:
      # Over TCP: the server that sets up a new cluster listens on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cotext]
      interval: 5s
      start_period: 60s

  prometheus:
    <<: *hardened
    image: prom/prometheus:v3.5.0
    command: [--config.file=/etc/prometheus/prometheus.yaml, --storage.tsdb.path=/prometheus]
    volumes:
      - ./monitoring:/etc/prometheus:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    networks: [inside, outside]

  grafana:
    <<: *hardened
    image: grafana/grafana:12.1.0
    env_file: monitoring/grafana.env
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/make-secrets}
    volumes:
      - ./monitoring/grafana-datasource.yaml:/etc/grafana/provisioning/datasources/cotext.yaml:ro
      - ./monitoring/grafana-provider.yaml:/etc/grafana/provisioning/dashboards/cotext.yaml:ro
      - ./monitoring/dashboard.json:/etc/grafana/dashboards/cotext.json:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]
    networks: [outside]

networks:
  inside: {internal: true}
  outside:

volumes:
  postgres:
  prometheus:
  grafana:
