-- Which process has a background job, or one item of it.
CREATE TABLE job_leases (
  job TEXT NOT NULL,
  item INTEGER NOT NULL,
  token INTEGER NOT NULL DEFAULT 0, -- drawn by each holder, and fences off the earlier ones
  place TEXT NOT NULL DEFAULT '',
  expires_at INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (job, item)
) STRICT;

-- The one row of the hall's Jabber gateway: how it fares.
CREATE TABLE jabber_gateway (
  id INTEGER NOT NULL PRIMARY KEY,
  address TEXT NOT NULL DEFAULT '',
  room TEXT NOT NULL DEFAULT '',
  up INTEGER NOT NULL DEFAULT 0,
  in_room INTEGER NOT NULL DEFAULT 0,
  fault TEXT NOT NULL DEFAULT '',
  changed_at INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Focus is the game that a move without a number is for, from focus_at on.
CREATE TABLE jabber_links (
  account_id INTEGER NOT NULL PRIMARY KEY,
  jid TEXT NOT NULL,
  linked_at INTEGER NOT NULL,
  focus INTEGER NOT NULL DEFAULT 0,
  focus_at INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX jabber_links_by_jid ON jabber_links (jid);

CREATE TABLE jabber_codes (
  account_id INTEGER NOT NULL PRIMARY KEY,
  code_hash TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX jabber_codes_by_hash ON jabber_codes (code_hash);

-- The latest position of a game that a member was sent. A move is made only there.
CREATE TABLE jabber_boards (
  account_id INTEGER NOT NULL,
  game_id INTEGER NOT NULL,
  step INTEGER NOT NULL,
  shown_at INTEGER NOT NULL,
  PRIMARY KEY (account_id, game_id)
) STRICT;
CREATE INDEX jabber_boards_by_age ON jabber_boards (shown_at);

-- Messages that have been obeyed and news that has been announced, so that neither happens twice.
CREATE TABLE jabber_done (
  key_hash TEXT NOT NULL PRIMARY KEY,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX jabber_done_by_expiry ON jabber_done (expires_at);
