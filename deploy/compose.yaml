# The Procfile's layout in containers, with TLS. docs/operators/deploying.md lists what to set in deploy/.env.
name: plaza

x-plaza: &plaza
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  restart: unless-stopped
  volumes: [data:/data, backups:/backups]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  environment:
    DATABASE_URL: postgres://plaza:${POSTGRES_PASSWORD:?}@postgres/plaza
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:?}
    PLAZA_URL: ${PLAZA_URL:?}
    PLAZA_SECRET_KEY: ${PLAZA_SECRET_KEY:?}
    PLAZA_PROXIES: "1"
    PLAZA_BACKUP_DIR: /backups
    PLAZA_JSON_LOGS: ${PLAZA_JSON_LOGS:-on}
    # Left empty, each has Plaza's own default.
    PLAZA_BACKUPS: ${PLAZA_BACKUPS:-}
    PLAZA_BACKUP_HOUR: ${PLAZA_BACKUP_HOUR:-}
    PLAZA_BACKUP_KEEP: ${PLAZA_BACKUP_KEEP:-}
    PLAZA_HOSTS: ${PLAZA_HOSTS:-}
    PLAZA_HSTS: ${PLAZA_HSTS:-}
    PLAZA_MAIL_FROM: ${PLAZA_MAIL_FROM:-}
    PLAZA_THROTTLE: ${PLAZA_THROTTLE:-}
    PLAZA_WEBHOOK_NETWORKS: ${PLAZA_WEBHOOK_NETWORKS:-}
    PLAZA_SIGN_UP: ${PLAZA_SIGN_UP:-}
    PLAZA_GUESTS: ${PLAZA_GUESTS:-}
    PLAZA_DISCORD_CLIENT_ID: ${PLAZA_DISCORD_CLIENT_ID:-}
    PLAZA_DISCORD_CLIENT_SECRET: ${PLAZA_DISCORD_CLIENT_SECRET:-}
    PLAZA_GOOGLE_CLIENT_ID: ${PLAZA_GOOGLE_CLIENT_ID:-}
    PLAZA_GOOGLE_CLIENT_SECRET: ${PLAZA_GOOGLE_CLIENT_SECRET:-}
    PLAZA_OIDC_URL: ${PLAZA_OIDC_URL:-}
    PLAZA_OIDC_NAME: ${PLAZA_OIDC_NAME:-}
    PLAZA_OIDC_CLIENT_ID: ${PLAZA_OIDC_CLIENT_ID:-}
    PLAZA_OIDC_CLIENT_SECRET: ${PLAZA_OIDC_CLIENT_SECRET:-}

x-web: &web
  <<: *plaza
  command: serve --no-workers --host 0.0.0.0 --metrics 0.0.0.0:9100
  ulimits: { nofile: 65536 }
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/readyz")
    interval: 10s
    start_period: 60s

services:
  web1: *web
  web2: *web
  worker: { <<: *plaza, command: work --except bots analysis }
  bots: { <<: *plaza, command: work bots analysis }
  beat: { <<: *plaza, command: beat }

  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    depends_on:
      # nginx looks names up once, so it must start again when a server is replaced.
      web1: { condition: service_healthy, restart: true }
      web2: { condition: service_healthy, restart: true }
    # The image's own 1,024 connections would hold 512 sockets on each core.
    entrypoint: [sh, -c]
    command:
      - >-
        sed -i 's/worker_connections .*/worker_connections 16384;/' /etc/nginx/nginx.conf
        && exec sh /with-tls /docker-entrypoint.sh nginx -g 'daemon off;'
    ulimits: { nofile: 65536 }
    volumes:
      - ./nginx.conf:/etc/nginx/templates/default.conf.template:ro
      - ./with-tls:/with-tls:ro
      - ${PLAZA_TLS:?}:/tls:ro
    environment:
      PLAZA_WEB1: web1:8000
      PLAZA_WEB2: web2:8000
      PLAZA_URL: ${PLAZA_URL:?}
      PLAZA_TLS: /tls
      PLAZA_LISTEN: listen 80; listen 443 ssl;

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -N 200
    shm_size: 256m
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: plaza
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U plaza
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  backups:
  data:
  postgres:
