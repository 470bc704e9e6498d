# One process on SQLite. Put DURAK_TOKEN in .env, then: docker compose up -d --build
services:
  bot:
    build: .
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      DURAK_LISTEN: 0.0.0.0:8080
    volumes:
      - data:/data
    healthcheck:
      # With no proxy, whatever .env says.
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8080/healthz')"]
      start_period: 20s

volumes:
  data:
