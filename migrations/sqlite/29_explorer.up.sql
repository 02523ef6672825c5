-- What an admin has loaded with `herna import games`. Its names are text, and no accounts.
CREATE TABLE collections (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  games INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX collections_by_name ON collections (name);

CREATE TABLE collected_games (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  collection_id INTEGER NOT NULL,
  moves_hash INTEGER NOT NULL, -- the same under the board's symmetries
  names_hash INTEGER NOT NULL, -- 0 if no player is named
  variant TEXT NOT NULL,
  opening TEXT NOT NULL,
  options TEXT NOT NULL,
  black TEXT NOT NULL,
  white TEXT NOT NULL,
  result TEXT NOT NULL,
  rating INTEGER NOT NULL,
  played_on TEXT NOT NULL, -- as the file has it
  event TEXT NOT NULL,
  moves TEXT NOT NULL -- separated by spaces
) STRICT;
CREATE UNIQUE INDEX collected_twins ON collected_games (moves_hash, names_hash);
CREATE INDEX collected_by_collection ON collected_games (collection_id);

-- The explorer's index. Backups leave these two tables empty, and the hall fills them again.

-- A span indexes the games of one source whose numbers are above after_id, up to last_id.
CREATE TABLE explorer_spans (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source INTEGER NOT NULL, -- 0 for collected_games, 1 for games
  after_id INTEGER NOT NULL,
  last_id INTEGER NOT NULL,
  version INTEGER NOT NULL, -- of the keys and pages
  signature INTEGER NOT NULL, -- of its games as they were read; -1 asks for it to be made anew
  entries INTEGER NOT NULL,
  pages INTEGER NOT NULL,
  ready INTEGER NOT NULL -- 0 while its pages are written or deleted
) STRICT;

CREATE TABLE explorer_pages (
  id INTEGER NOT NULL PRIMARY KEY, -- 4096 times its span's, and its number there
  entries BLOB NOT NULL
) STRICT;
