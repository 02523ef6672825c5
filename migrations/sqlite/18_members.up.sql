-- An imported rating counts as earned before any game. Its line in the ledger has neither a game nor a month.
ALTER TABLE ratings ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;

-- The row outlives its account's deletion, emptied, so that the same file does not bring the member back.
CREATE TABLE imported_members (
  account_id INTEGER NOT NULL PRIMARY KEY,
  rating INTEGER NOT NULL, -- as the file had it; 0 for none
  revision INTEGER NOT NULL, -- rises with each correction
  full_name TEXT NOT NULL, -- kept off the profile until the member claims the account
  imported_at INTEGER NOT NULL,
  mail_due_at INTEGER NOT NULL DEFAULT 0,
  mailed_at INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX imported_members_by_mail ON imported_members (mail_due_at);

CREATE TABLE claim_links (
  secret_hash TEXT NOT NULL PRIMARY KEY,
  account_id INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX claim_links_by_account ON claim_links (account_id);
