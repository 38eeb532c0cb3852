# docs/hosting-server.md says what to write in a file called .env, before `docker compose up`.
services:
  warledger:
    build: .
    init: true
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://warledger:${POSTGRES_PASSWORD:?set it in .env}@database/warledger
      WARLEDGER_DATA: /data
      WARLEDGER_URL: ${WARLEDGER_URL:-http://localhost:8000}
      # Each of these takes its value from .env, and is unset without one.
      WARLEDGER_DAILY_BACKUPS:
      WARLEDGER_DATABASE_WAIT:
      WARLEDGER_DEBUG:
      WARLEDGER_HOSTS:
      WARLEDGER_OPEN_SIGNUP:
      WARLEDGER_PICTURE_QUOTA_MB:
      WARLEDGER_PROXIES:
      WARLEDGER_SECRET_KEY:
      WARLEDGER_TIME_ZONE:
      WARLEDGER_WEBHOOK_HOSTS:
    ports:
      - ${WARLEDGER_BIND:-127.0.0.1}:8000:8000
    volumes:
      - warledger:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: warledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username warledger
      interval: 5s
      retries: 12

  caddy:
    image: caddy:2
    # Off without COMPOSE_PROFILES=https, so ports 80 and 443 stay free for another proxy.
    profiles: [https]
    restart: unless-stopped
    environment:
      WARLEDGER_URL: ${WARLEDGER_URL:-http://localhost:8000}
      UPSTREAM: warledger:8000
    working_dir: /etc/caddy
    command:
      - sh
      - -c
      # Caddy reads a trailing slash as "this path only".
      - |
        export SITE="$$(echo "$$WARLEDGER_URL" | tr A-Z a-z | sed 's|[./ ]*$$||')"
        exec caddy run --config Caddyfile --adapter caddyfile
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - warledger

volumes:
  warledger:
  database:
  certificates:
