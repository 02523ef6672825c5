-- One row, from when an admin first changes anything.
CREATE TABLE hall_identity (
  id INTEGER NOT NULL PRIMARY KEY,
  revision INTEGER NOT NULL,
  name TEXT NOT NULL DEFAULT '',
  colour TEXT NOT NULL DEFAULT '',
  introduction TEXT NOT NULL DEFAULT '',
  contact TEXT NOT NULL DEFAULT '',
  games TEXT NOT NULL DEFAULT '', -- separated by spaces; empty for all
  no_decay INTEGER NOT NULL DEFAULT 0,
  terms_version INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE hall_logos (
  side INTEGER NOT NULL PRIMARY KEY,
  png BLOB NOT NULL
) STRICT;

CREATE TABLE hall_terms (
  version INTEGER NOT NULL PRIMARY KEY,
  terms TEXT NOT NULL,
  privacy TEXT NOT NULL,
  published_at INTEGER NOT NULL
) STRICT;

CREATE TABLE terms_accepted (
  account_id INTEGER NOT NULL,
  version INTEGER NOT NULL,
  accepted_at INTEGER NOT NULL,
  PRIMARY KEY (account_id, version)
) STRICT;
