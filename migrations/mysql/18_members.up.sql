-- An imported rating counts as earned before any game. Its line in the ledger has neither a game nor a month.
ALTER TABLE ratings ADD COLUMN imported BOOLEAN NOT NULL DEFAULT 0;

-- The row outlives its account's deletion, emptied, so that the same file does not bring the member back.
CREATE TABLE imported_members (
  account_id BIGINT NOT NULL PRIMARY KEY,
  rating INT NOT NULL, -- as the file had it; 0 for none
  revision INT NOT NULL, -- rises with each correction
  full_name VARCHAR(80) NOT NULL, -- kept off the profile until the member claims the account
  imported_at BIGINT NOT NULL,
  mail_due_at BIGINT NOT NULL DEFAULT 0,
  mailed_at BIGINT NOT NULL DEFAULT 0
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX imported_members_by_mail ON imported_members (mail_due_at);

CREATE TABLE claim_links (
  secret_hash VARCHAR(64) NOT NULL PRIMARY KEY,
  account_id BIGINT NOT NULL,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX claim_links_by_account ON claim_links (account_id);
