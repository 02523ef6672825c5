-- What a muted or banned person is told. Earlier reasons were written for the staff alone, and stay in the audit log.
ALTER TABLE accounts ADD COLUMN mute_reason TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN ban_reason TEXT NOT NULL DEFAULT '';

-- Forms that have been sent, so that sending one again does nothing again.
CREATE TABLE presses (
  secret_hash TEXT NOT NULL PRIMARY KEY,
  state TEXT NOT NULL,
  answer BLOB,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX presses_by_expiry ON presses (expires_at);
