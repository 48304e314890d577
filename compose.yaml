# docker compose up -d, with DISCORD_TOKEN in .env beside this file.
services:
  cluebot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      CLUEBOT_DB: /data/cluebot.db
      CLUEBOT_HTTP_ADDR: ":9090"
    # Metrics and pprof have no password, so only this machine may reach them.
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["data:/data"]
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 30s

volumes:
  data:
