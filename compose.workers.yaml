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
      # With no proxy, whatever .env says.
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8080/healthz')"]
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
    environment:
      DOMAIN: ${DOMAIN:?}
    volumes:
      - ./deploy/Caddyfile.workers:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  postgres:
  certificates:
