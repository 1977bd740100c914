services:
  bastion:
    build: .
    env_file: .env
    environment:
      BASTION_DATABASE: ${COMPOSE_DATABASE:-${BASTION_DATABASE:-/data/bastion.sqlite3}}
      # A URL in .env is used. Its paths are the host's, so these take their place.
      BASTION_CONTAINER_DATABASE: ${COMPOSE_DATABASE:-/data/bastion.sqlite3}
      BASTION_BACKUP_FOLDER: /data/backups
      BASTION_TABLE_HOST: 0.0.0.0
      # TABLE_DOMAIN alone turns the table on, for the caddy profile.
      BASTION_TABLE_PORT: ${BASTION_TABLE_PORT:-${TABLE_DOMAIN:+8090}}
      BASTION_TABLE_URL: ${BASTION_TABLE_URL:-${TABLE_DOMAIN:-}}
      PGPASSWORD: ${POSTGRES_PASSWORD:-${PGPASSWORD:-}}
    # For the table behind a proxy or a tunnel of your own, with BASTION_TABLE_PORT=8090 in .env:
    # ports:
    #   - 127.0.0.1:8090:8090
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    volumes:
      - data:/data
    # Docker waits up to a minute between restarts. Bastion waits longer by itself
    # when a crash loop has spent half of the 1,000 connections that Discord allows a day.
    restart: unless-stopped
    stop_grace_period: 20s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

  # Off unless asked for. See "The table over HTTPS" in docs/operating.md.
  caddy:
    profiles: [caddy]
    image: caddy:2
    environment:
      TABLE_DOMAIN: ${TABLE_DOMAIN:-}
      TABLE_UPSTREAM: bastion:${BASTION_TABLE_PORT:-8090}
    # Compose could require the name, but then it would with the profile off too.
    command:
      - sh
      - -c
      - ': "$${TABLE_DOMAIN:?Set it in .env to the domain name of the table}"; exec caddy run --config /etc/caddy/Caddyfile'
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped
    logging:
      driver: local

  # Off unless asked for. See docs/postgresql.md.
  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: bastion
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --username, bastion]
      interval: 5s
    restart: unless-stopped
    logging:
      driver: local

volumes:
  certificates:
  data:
  postgres:
