# In this folder: copy sample.env to .env, fill it in, and run `docker compose up -d`.
name: senescal

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      SENESCAL_STORE: redis://redis:6379
    volumes:
      - keys:/data # Matrix's encryption keys, which are not in Redis
    networks: [default, store]
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  redis:
    image: redis:8
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    networks: [store]
    healthcheck:
      # redis-cli succeeds even when the answer is an error, such as LOADING.
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

networks:
  store:
    internal: true # Redis has no password, so only the bot may reach it

volumes:
  keys:
  redis:
