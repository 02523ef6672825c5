-- Which process has a background job, or one item of it.
CREATE TABLE job_leases (
  job VARCHAR(40) NOT NULL,
  item BIGINT NOT NULL,
  token BIGINT NOT NULL DEFAULT 0, -- drawn by each holder, and fences off the earlier ones
  place VARCHAR(255) NOT NULL DEFAULT '',
  expires_at BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (job, item)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- The one row of the hall's Jabber gateway: how it fares.
CREATE TABLE jabber_gateway (
  id BIGINT NOT NULL PRIMARY KEY,
  address VARCHAR(255) NOT NULL DEFAULT '',
  room VARCHAR(255) NOT NULL DEFAULT '',
  up BIGINT NOT NULL DEFAULT 0,
  in_room BIGINT NOT NULL DEFAULT 0,
  fault VARCHAR(1000) NOT NULL DEFAULT '',
  changed_at BIGINT NOT NULL DEFAULT 0
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- Focus is the game that a move without a number is for, from focus_at on.
CREATE TABLE jabber_links (
  account_id BIGINT NOT NULL PRIMARY KEY,
  jid VARCHAR(255) NOT NULL,
  linked_at BIGINT NOT NULL,
  focus BIGINT NOT NULL DEFAULT 0,
  focus_at BIGINT NOT NULL DEFAULT 0
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX jabber_links_by_jid ON jabber_links (jid);

CREATE TABLE jabber_codes (
  account_id BIGINT NOT NULL PRIMARY KEY,
  code_hash VARCHAR(64) NOT NULL,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX jabber_codes_by_hash ON jabber_codes (code_hash);

-- The latest position of a game that a member was sent. A move is made only there.
CREATE TABLE jabber_boards (
  account_id BIGINT NOT NULL,
  game_id BIGINT NOT NULL,
  step BIGINT NOT NULL,
  shown_at BIGINT NOT NULL,
  PRIMARY KEY (account_id, game_id)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX jabber_boards_by_age ON jabber_boards (shown_at);

-- Messages that have been obeyed and news that has been announced, so that neither happens twice.
CREATE TABLE jabber_done (
  key_hash VARCHAR(64) NOT NULL PRIMARY KEY,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX jabber_done_by_expiry ON jabber_done (expires_at);
