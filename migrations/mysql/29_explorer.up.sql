-- What an admin has loaded with `herna import games`. Its names are text, and no accounts.
CREATE TABLE collections (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  games BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  UNIQUE KEY collections_by_name (name)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE collected_games (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  collection_id BIGINT NOT NULL,
  moves_hash BIGINT NOT NULL, -- the same under the board's symmetries
  names_hash BIGINT NOT NULL, -- 0 if no player is named
  variant VARCHAR(32) NOT NULL,
  opening VARCHAR(32) NOT NULL,
  options VARCHAR(1024) NOT NULL,
  black VARCHAR(100) NOT NULL,
  white VARCHAR(100) NOT NULL,
  result VARCHAR(8) NOT NULL,
  rating INT NOT NULL,
  played_on VARCHAR(40) NOT NULL, -- as the file has it
  event VARCHAR(200) NOT NULL,
  moves TEXT NOT NULL, -- separated by spaces
  UNIQUE KEY collected_twins (moves_hash, names_hash),
  KEY collected_by_collection (collection_id)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- The explorer's index. Backups leave these two tables empty, and the hall fills them again.

-- A span indexes the games of one source whose numbers are above after_id, up to last_id.
CREATE TABLE explorer_spans (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  source INT NOT NULL, -- 0 for collected_games, 1 for games
  after_id BIGINT NOT NULL,
  last_id BIGINT NOT NULL,
  version BIGINT NOT NULL, -- of the keys and pages
  signature BIGINT NOT NULL, -- of its games as they were read; -1 asks for it to be made anew
  entries BIGINT NOT NULL,
  pages BIGINT NOT NULL,
  ready BOOLEAN NOT NULL -- 0 while its pages are written or deleted
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE explorer_pages (
  id BIGINT NOT NULL PRIMARY KEY, -- 4096 times its span's, and its number there
  entries MEDIUMBLOB NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
