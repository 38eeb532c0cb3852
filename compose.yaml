# POSTGRES_PASSWORD=$(openssl rand -hex 16) in a file called .env, then `docker compose up`.
services:
  warledger:
    build: .
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://warledger:${POSTGRES_PASSWORD:?set it in .env}@database/warledger
      WARLEDGER_URL: ${WARLEDGER_URL:-http://localhost:8000}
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

volumes:
  warledger:
  database:
