-- One row, from when an admin first changes anything.
CREATE TABLE hall_identity (
  id BIGINT NOT NULL PRIMARY KEY,
  revision BIGINT NOT NULL,
  name VARCHAR(40) NOT NULL DEFAULT '',
  colour VARCHAR(7) NOT NULL DEFAULT '',
  introduction VARCHAR(2000) NOT NULL DEFAULT '',
  contact VARCHAR(2000) NOT NULL DEFAULT '',
  games VARCHAR(500) NOT NULL DEFAULT '', -- separated by spaces; empty for all
  no_decay BOOLEAN NOT NULL DEFAULT 0,
  terms_version INT NOT NULL DEFAULT 0
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE hall_logos (
  side INT NOT NULL PRIMARY KEY,
  png MEDIUMBLOB NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE hall_terms (
  version INT NOT NULL PRIMARY KEY,
  terms MEDIUMTEXT NOT NULL,
  privacy MEDIUMTEXT NOT NULL,
  published_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE terms_accepted (
  account_id BIGINT NOT NULL,
  version INT NOT NULL,
  accepted_at BIGINT NOT NULL,
  PRIMARY KEY (account_id, version)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
