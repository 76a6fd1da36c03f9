# The large site behind HTTPS. Its settings are in .env: see docs/hosting.md.
name: regency

x-regency: &regency
  build: .
  env_file: .env
  environment:
    DATABASE_URL: postgres://regency:${POSTGRES_PASSWORD:?set it in .env}@postgres/regency
    REDIS_URL: redis://redis:6379/0
  volumes:
    # Shared, since it holds the secret key.
    - data:/var/lib/regency
    - backups:/var/backups/regency
  restart: unless-stopped
  stop_grace_period: 1m
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *regency
    command: regency manage migrate
    restart: "no"
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }
  web:
    <<: *regency
    command: regency web
  worker:
    <<: *regency
    command: regency worker
    healthcheck: { disable: true }
  beat:
    <<: *regency
    command: regency beat
    healthcheck: { disable: true }

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: regency
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server that sets up a new database does not listen on.
      test: pg_isready --host 127.0.0.1 --username regency
      interval: 5s
      start_period: 1m
    restart: unless-stopped
  redis:
    image: redis:7
    command: ["redis-server", "--save", ""]
    restart: unless-stopped
  caddy:
    image: caddy:2
    environment:
      REGENCY_URL: ${REGENCY_URL:?set it in .env}
      REGENCY_UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  backups:
  certificates:
  data:
  postgres:
