-- What a member is told. A newer notice of the same topic replaces the older, under a new id.
CREATE TABLE bell_notices (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  account_id INTEGER NOT NULL,
  topic TEXT NOT NULL,
  kind TEXT NOT NULL,
  from_id INTEGER NOT NULL,
  link TEXT NOT NULL,
  args TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  read_at INTEGER NOT NULL DEFAULT 0,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX bell_notices_by_topic ON bell_notices (topic, account_id);
CREATE INDEX bell_notices_by_account ON bell_notices (account_id, read_at);
CREATE INDEX bell_notices_by_sender ON bell_notices (from_id);
CREATE INDEX bell_notices_by_expiry ON bell_notices (expires_at);

-- Where a member's notices go: a confirmed address, a browser, or Jabber.
CREATE TABLE bell_routes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  account_id INTEGER NOT NULL,
  channel TEXT NOT NULL,
  handle TEXT NOT NULL,
  address TEXT NOT NULL DEFAULT '',
  public_key TEXT NOT NULL DEFAULT '',
  auth_secret TEXT NOT NULL DEFAULT '',
  session_id INTEGER NOT NULL DEFAULT 0,
  sent_at INTEGER NOT NULL DEFAULT 0,
  busy_until INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX bell_routes_by_handle ON bell_routes (handle);
CREATE INDEX bell_routes_by_account ON bell_routes (account_id);

-- Notices that have yet to go by a route.
CREATE TABLE bell_queue (
  route_id INTEGER NOT NULL,
  notice_id INTEGER NOT NULL,
  channel TEXT NOT NULL,
  due_at INTEGER NOT NULL,
  attempts INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (route_id, notice_id)
) STRICT;
CREATE INDEX bell_queue_by_due ON bell_queue (channel, due_at);

-- The groups of notices that a member does not want by a channel.
CREATE TABLE bell_mutes (
  account_id INTEGER NOT NULL,
  channel TEXT NOT NULL,
  kind_group TEXT NOT NULL,
  PRIMARY KEY (account_id, channel, kind_group)
) STRICT;

-- Links that confirm an e-mail address.
CREATE TABLE bell_confirmations (
  secret_hash TEXT NOT NULL PRIMARY KEY,
  account_id INTEGER NOT NULL,
  address TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX bell_confirmations_by_account ON bell_confirmations (account_id);

-- The one key pair by which push services know the hall.
CREATE TABLE bell_push_keys (
  id INTEGER NOT NULL PRIMARY KEY,
  public_key TEXT NOT NULL,
  private_key TEXT NOT NULL
) STRICT;

-- The start of an event that its players have been reminded of.
CREATE TABLE bell_reminders (
  topic TEXT NOT NULL PRIMARY KEY,
  starts_at INTEGER NOT NULL
) STRICT;
