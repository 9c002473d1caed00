# The settings come from a file named .env beside this one: see docs/deploying.md.
name: restante

x-restante: &restante
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  stop_grace_period: 15s
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    DATABASE_URL: postgres://restante@postgres/restante
    # Outside the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    REDIS_URL: ${VALKEY_PASSWORD:+redis://:${VALKEY_PASSWORD}@valkey}
    RESTANTE_ADMIN_TOKEN: ${RESTANTE_ADMIN_TOKEN:?make one with openssl rand -hex 32}
    RESTANTE_SECRET_KEY: ${RESTANTE_SECRET_KEY:?make one with openssl rand -hex 32}
    RESTANTE_PUBLIC_URL: ${RESTANTE_PUBLIC_URL:-http://127.0.0.1:4680}
    RESTANTE_TRUST_PROXY: ${RESTANTE_TRUST_PROXY:-}
    RESTANTE_OUTBOUND_ALLOW: ${RESTANTE_OUTBOUND_ALLOW:-}
    RESTANTE_PUSH_ALLOW: ${RESTANTE_PUSH_ALLOW:-}
    RESTANTE_SMTP_URL: ${RESTANTE_SMTP_URL:-}
    RESTANTE_MAIL_FROM: ${RESTANTE_MAIL_FROM:-}
    RESTANTE_OIDC_ISSUER: ${RESTANTE_OIDC_ISSUER:-}
    RESTANTE_OIDC_CLIENT_ID: ${RESTANTE_OIDC_CLIENT_ID:-}
    RESTANTE_OIDC_CLIENT_SECRET: ${RESTANTE_OIDC_CLIENT_SECRET:-}
    RESTANTE_PASSWORDS: ${RESTANTE_PASSWORDS:-}
    RESTANTE_RETENTION_DAYS: ${RESTANTE_RETENTION_DAYS:-}
    RESTANTE_METRICS_TOKEN: ${RESTANTE_METRICS_TOKEN:-}
    RESTANTE_LOG_LEVEL: ${RESTANTE_LOG_LEVEL:-}

services:
  # The health checks of these two are in the Dockerfile.
  api:
    <<: *restante
    command: [serve, --role, api]
    # For a TLS proxy on this machine.
    ports: ['127.0.0.1:4680:4680']

  worker:
    <<: *restante
    command: [serve, --role, worker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: restante
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP: while the image sets a database up, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, restante]
      interval: 5s
      start_period: 60s

  # It saves nothing: a job that is lost is made again from the database.
  valkey:
    profiles: [valkey]
    image: valkey/valkey:8
    restart: unless-stopped
    user: valkey
    environment:
      VALKEY_PASSWORD: ${VALKEY_PASSWORD:-}
    command: [sh, -c, 'exec valkey-server --save "" --requirepass "$${VALKEY_PASSWORD:?set it in .env}"']
    healthcheck:
      test: [CMD-SHELL, 'valkey-cli --no-auth-warning -a "$$VALKEY_PASSWORD" ping | grep -q PONG']
      interval: 5s

volumes:
  postgres:
