# Adds the live table to compose.yaml, behind Caddy, which gets its own certificate.
# Put DOMAIN in .env, then: docker compose -f compose.yaml -f compose.https.yaml up -d --build
services:
  bot:
    environment:
      DURAK_PUBLIC_URL: https://${DOMAIN:?}

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?}
      BOT: bot:8080
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  certificates:
