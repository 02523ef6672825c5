CREATE TABLE analyses (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  account_id BIGINT NOT NULL,
  own_key VARCHAR(32) NOT NULL, -- chosen by the browser, so that a repeated first save adds nothing
  variant VARCHAR(32) NOT NULL,
  name VARCHAR(100) NOT NULL,
  link VARCHAR(32) NOT NULL DEFAULT '', -- empty while private
  barred BOOLEAN NOT NULL DEFAULT 0, -- from sharing, by a moderator
  revision BIGINT NOT NULL,
  stamps TEXT NOT NULL, -- JSON: the last revision that each of its latest pages saved
  bytes BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL,
  tree MEDIUMTEXT NOT NULL, -- JSON
  UNIQUE KEY analyses_by_key (account_id, own_key),
  KEY analyses_by_link (link)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
