services:
  bastion:
    build: .
    env_file: .env
    environment:
      # These win over .env, whose paths are the host's.
      BASTION_DATABASE: /data/bastion.sqlite3
      BASTION_BACKUP_FOLDER: /data/backups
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

volumes:
  data:
