-- What a muted or banned person is told. Earlier reasons were written for the staff alone, and stay in the audit log.
ALTER TABLE accounts ADD COLUMN mute_reason VARCHAR(500) NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN ban_reason VARCHAR(500) NOT NULL DEFAULT '';

-- Forms that have been sent, so that sending one again does nothing again.
CREATE TABLE presses (
  secret_hash VARCHAR(64) NOT NULL PRIMARY KEY,
  state VARCHAR(16) NOT NULL,
  answer MEDIUMBLOB,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX presses_by_expiry ON presses (expires_at);
