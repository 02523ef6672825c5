CREATE TABLE analyses (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  account_id INTEGER NOT NULL,
  own_key TEXT NOT NULL, -- chosen by the browser, so that a repeated first save adds nothing
  variant TEXT NOT NULL,
  name TEXT NOT NULL,
  link TEXT NOT NULL DEFAULT '', -- empty while private
  barred INTEGER NOT NULL DEFAULT 0, -- from sharing, by a moderator
  revision INTEGER NOT NULL,
  stamps TEXT NOT NULL, -- JSON: the last revision that each of its latest pages saved
  bytes INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  changed_at INTEGER NOT NULL,
  tree TEXT NOT NULL -- JSON; last, so that a list reads none of it
) STRICT;
CREATE UNIQUE INDEX analyses_by_key ON analyses (account_id, own_key);
CREATE INDEX analyses_by_link ON analyses (link);
