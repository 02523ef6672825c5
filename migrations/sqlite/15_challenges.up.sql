-- Challenges, and seeks, which are challenges to nobody in particular.
CREATE TABLE challenges (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL,
  from_id INTEGER NOT NULL,
  to_id INTEGER NOT NULL, -- 0 for a seek, until it is taken
  room TEXT NOT NULL,
  variant TEXT NOT NULL,
  opening TEXT NOT NULL,
  options TEXT NOT NULL,
  minutes INTEGER NOT NULL,
  increment_s INTEGER NOT NULL,
  days INTEGER NOT NULL,
  rated INTEGER NOT NULL,
  private INTEGER NOT NULL,
  no_takebacks INTEGER NOT NULL,
  show_fouls INTEGER NOT NULL,
  family TEXT NOT NULL,
  ladder TEXT NOT NULL,
  main_ladder TEXT NOT NULL, -- whose rating is shown beside it
  accepted INTEGER NOT NULL, -- a live one that its receiver has accepted, and so sent back
  state TEXT NOT NULL,
  changed_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX challenges_by_code ON challenges (code);
CREATE INDEX challenges_by_sender ON challenges (from_id);
CREATE INDEX challenges_by_receiver ON challenges (to_id, state);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);
