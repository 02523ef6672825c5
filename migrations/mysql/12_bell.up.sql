-- What a member is told. A newer notice of the same topic replaces the older, under a new id.
CREATE TABLE bell_notices (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  account_id BIGINT NOT NULL,
  topic VARCHAR(100) NOT NULL,
  kind VARCHAR(64) NOT NULL,
  from_id BIGINT NOT NULL,
  link VARCHAR(500) NOT NULL,
  args TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  read_at BIGINT NOT NULL DEFAULT 0,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX bell_notices_by_topic ON bell_notices (topic, account_id);
CREATE INDEX bell_notices_by_account ON bell_notices (account_id, read_at);
CREATE INDEX bell_notices_by_sender ON bell_notices (from_id);
CREATE INDEX bell_notices_by_expiry ON bell_notices (expires_at);

-- Where a member's notices go: a confirmed address, a browser, or Jabber.
CREATE TABLE bell_routes (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  account_id BIGINT NOT NULL,
  channel VARCHAR(16) NOT NULL,
  handle VARCHAR(64) NOT NULL,
  address VARCHAR(2048) NOT NULL DEFAULT '',
  public_key VARCHAR(100) NOT NULL DEFAULT '',
  auth_secret VARCHAR(100) NOT NULL DEFAULT '',
  session_id BIGINT NOT NULL DEFAULT 0,
  sent_at BIGINT NOT NULL DEFAULT 0,
  busy_until BIGINT NOT NULL DEFAULT 0
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX bell_routes_by_handle ON bell_routes (handle);
CREATE INDEX bell_routes_by_account ON bell_routes (account_id);

-- Notices that have yet to go by a route.
CREATE TABLE bell_queue (
  route_id BIGINT NOT NULL,
  notice_id BIGINT NOT NULL,
  channel VARCHAR(16) NOT NULL,
  due_at BIGINT NOT NULL,
  attempts INT NOT NULL DEFAULT 0,
  PRIMARY KEY (route_id, notice_id)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX bell_queue_by_due ON bell_queue (channel, due_at);

-- The groups of notices that a member does not want by a channel.
CREATE TABLE bell_mutes (
  account_id BIGINT NOT NULL,
  channel VARCHAR(16) NOT NULL,
  kind_group VARCHAR(16) NOT NULL,
  PRIMARY KEY (account_id, channel, kind_group)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- Links that confirm an e-mail address.
CREATE TABLE bell_confirmations (
  secret_hash VARCHAR(64) NOT NULL PRIMARY KEY,
  account_id BIGINT NOT NULL,
  address VARCHAR(254) NOT NULL,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX bell_confirmations_by_account ON bell_confirmations (account_id);

-- The one key pair by which push services know the hall.
CREATE TABLE bell_push_keys (
  id INT NOT NULL PRIMARY KEY,
  public_key VARCHAR(100) NOT NULL,
  private_key VARCHAR(100) NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- The start of an event that its players have been reminded of.
CREATE TABLE bell_reminders (
  topic VARCHAR(100) NOT NULL PRIMARY KEY,
  starts_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
