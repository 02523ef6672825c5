# A hall on MySQL and Prosody. Choose two secrets of letters and digits, and start it:
#
#   export DB_PASSWORD=... XMPP_SECRET=...
#   docker compose -f deploy/compose.yaml up --build
#
# It is then at http://localhost:8080. To publish it, put nginx.conf in front, and set
#   PUBLIC_URL=https://hall.example.org
#   BOSH_URL=https://hall.example.org/http-bind
#   WEBSOCKET_URL=wss://hall.example.org/xmpp-websocket
#
# The XMPP domains can stay as they are: without federation, nobody looks them up.
# This file passes `docker compose config`, but has not been run.
name: herna

services:
  herna:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    depends_on:
      mysql: {condition: service_healthy}
      prosody: {condition: service_started}
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["herna:/var/lib/herna"] # for the backups
    environment:
      HERNA_DB: "herna:${DB_PASSWORD:?choose a password}@tcp(mysql:3306)/herna"
      HERNA_PUBLIC_URL: "${PUBLIC_URL:-http://localhost:8080}"
      # A proxy on the host arrives from the gateway of Docker's network.
      HERNA_TRUSTED_PROXIES: "172.16.0.0/12,192.168.0.0/16"
      HERNA_XMPP_COMPONENT: "true"
      HERNA_XMPP_JID: "referee.example.org"
      HERNA_XMPP_PASSWORD: "${XMPP_SECRET:?choose a secret}"
      HERNA_XMPP_ADDR: "prosody:5347"
      HERNA_XMPP_ROOM: "hall@muc.example.org"
      HERNA_XMPP_ANONYMOUS_DOMAIN: "anon.example.org"
      HERNA_XMPP_BOSH_URL: "${BOSH_URL:-http://localhost:5280/http-bind}"
      HERNA_XMPP_WEBSOCKET_URL: "${WEBSOCKET_URL:-ws://localhost:5280/xmpp-websocket}"

  mysql:
    image: mysql:8.4
    restart: unless-stopped
    environment:
      MYSQL_DATABASE: herna
      MYSQL_USER: herna
      MYSQL_PASSWORD: "${DB_PASSWORD:?choose a password}"
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    healthcheck:
      # Over TCP, which the image opens only when the database has been created.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 3s
      retries: 60
    volumes: ["mysql:/var/lib/mysql"]

  prosody:
    build:
      context: .
      dockerfile: Dockerfile.prosody
    restart: unless-stopped
    ports: ["127.0.0.1:5280:5280"]
    environment:
      XMPP_SECRET: "${XMPP_SECRET:?choose a secret}"
    volumes: ["prosody:/var/lib/prosody"]

volumes:
  herna:
  mysql:
  prosody:
