# Three webhook workers on PostgreSQL, behind Caddy, which gets its own certificate.
# Put DURAK_TOKEN, DURAK_WEBHOOK_SECRET, POSTGRES_PASSWORD (letters and digits) and DOMAIN in .env, then:
#   docker compose -f compose.workers.yaml up -d --build
# For the live table, also put DURAK_PUBLIC_URL=https://YOUR-DOMAIN there.
services:
  worker:
    build: .
    init: true
    restart: unless-stopped
    deploy:
      replicas: 3
    depends_on:
      postgres:
        condition: service_healthy
    env_file: .env
    environment:
      DURAK_DATABASE: postgresql://durak:${POSTGRES_PASSWORD:?}@postgres/durak
      DURAK_WEBHOOK_URL: https://${DOMAIN:?}/telegram
      DURAK_LISTEN: 0.0.0.0:8080
      DURAK_METRICS: "on"
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/healthz')"]
      start_period: 20s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: durak
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, durak]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    configs:
      - source: caddy
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data

configs:
  # Only the webhook and the live table are public: /healthz and /metrics stay on the internal network.
  caddy:
    content: |
      ${DOMAIN:?} {
        @public path /telegram /table/*
        reverse_proxy @public {
          dynamic a worker 8080 {
            refresh 5s
          }
          lb_try_duration 5s
          transport http {
            response_header_timeout 12s
          }
        }
      }

volumes:
  postgres:
  certificates:
