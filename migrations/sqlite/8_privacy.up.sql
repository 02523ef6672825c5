-- A child's row in accounts, which every list reads, has neither a country nor a time last seen.
ALTER TABLE accounts ADD COLUMN child INTEGER NOT NULL DEFAULT 0;
CREATE INDEX accounts_by_childhood ON accounts (child);
ALTER TABLE profiles ADD COLUMN withheld_country TEXT NOT NULL DEFAULT '';
-- The margin covers any time zone; upkeep goes by the hall's own.
UPDATE accounts SET child = 1 WHERE id IN (SELECT account_id FROM profiles WHERE born > date('now', '-18 years', '-2 days'));
UPDATE profiles SET withheld_country = (SELECT country FROM accounts WHERE id = account_id)
  WHERE account_id IN (SELECT id FROM accounts WHERE child = 1);
UPDATE accounts SET country = '', seen_at = 0, seen_day = '' WHERE child = 1 OR deleted_at <> 0;

-- The account whose mute this one took over, having been made in its browser; or 0.
ALTER TABLE accounts ADD COLUMN mute_source INTEGER NOT NULL DEFAULT 0;
CREATE INDEX accounts_by_mute_source ON accounts (mute_source);

-- Cookies that log nobody in, but tell the browser of a banned or muted account.
CREATE TABLE traces (
  secret_hash TEXT NOT NULL PRIMARY KEY,
  account_id INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;

-- Deleted accounts, while their nicknames are held or upkeep still looks for what they left.
CREATE TABLE departures (
  account_id INTEGER NOT NULL PRIMARY KEY,
  nick_hash TEXT NOT NULL, -- of its key; empty if unknown
  held_until INTEGER NOT NULL,
  settled INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX departures_by_nick ON departures (nick_hash);
INSERT INTO departures (account_id, nick_hash, held_until) SELECT id, '', 0 FROM accounts WHERE deleted_at <> 0;

-- The pace of writing is counted here, since a letter goes once nobody holds it.
CREATE TABLE sendings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  sender_id INTEGER NOT NULL,
  sent_at INTEGER NOT NULL
) STRICT;
CREATE INDEX sendings_by_sender ON sendings (sender_id, sent_at);
INSERT INTO sendings (sender_id, sent_at) SELECT sender_id, sent_at FROM letters WHERE sent_at > (unixepoch() - 3600) * 1000;
DELETE FROM letters WHERE discarded = 1 AND NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.letter_id = letters.id AND d.discarded = 0);
DELETE FROM deliveries WHERE NOT EXISTS (SELECT 1 FROM letters l WHERE l.id = letter_id);

-- Erasures since SQLite's file was last rebuilt. Earlier releases overwrote nothing, so a rebuild is overdue.
INSERT INTO counters (name, counted) VALUES ('erasures', 1000);
