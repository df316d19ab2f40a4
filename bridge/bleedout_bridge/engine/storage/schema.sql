CREATE TABLE worlds (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  state TEXT NOT NULL
);

-- A creature's present state is the last row of its timeline.
CREATE TABLE creatures (
  key INTEGER PRIMARY KEY,
  world INTEGER NOT NULL,
  ruleset TEXT NOT NULL,
  id TEXT NOT NULL,
  -- Orders those that are in play, oldest first. NULL for one that is put away.
  arrival INTEGER,
  UNIQUE (world, ruleset, id),
  UNIQUE (world, ruleset, arrival)
);

-- The journal. Only `undone`, `quiet` and the summary's `who` ever change.
CREATE TABLE entries (
  world INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  id TEXT NOT NULL,
  action INTEGER NOT NULL,
  joins TEXT,
  ruleset TEXT NOT NULL,
  undone INTEGER NOT NULL,
  quiet INTEGER NOT NULL,
  summary TEXT NOT NULL,
  -- For people to read. Nothing plays it again.
  request TEXT NOT NULL,
  UNIQUE (world, seq),
  UNIQUE (world, id)
);

-- Each entry's part in each creature's life. An undo plays later rows again and rewrites them.
-- `record` is compressed JSON. It is NULL where there is no creature, and before the last row
-- wherever a replay must not start.
CREATE TABLE timeline (
  creature INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  moves TEXT NOT NULL,
  events TEXT NOT NULL,
  record BLOB,
  UNIQUE (creature, seq)
);

-- Each entry's part in the world's own state.
CREATE TABLE world_moves (
  world INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  place INTEGER NOT NULL,
  kind TEXT NOT NULL,
  step TEXT NOT NULL,
  PRIMARY KEY (world, kind, seq, place)
) WITHOUT ROWID;

-- Each world's latest results as msgpack in zlib's format, for a client that sends an id again.
-- A new one overwrites the oldest. They are not exported.
CREATE TABLE results (
  world INTEGER NOT NULL,
  slot INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  frame BLOB NOT NULL,
  UNIQUE (world, slot)
);

-- Injury tables as JSON, and injuries' texts, each once. Moves and records hold only the keys.
CREATE TABLE injury_data (
  world INTEGER NOT NULL,
  key TEXT NOT NULL,
  data TEXT NOT NULL,
  UNIQUE (world, key)
);

CREATE TABLE receipts (
  world INTEGER NOT NULL,
  receipt TEXT NOT NULL,
  PRIMARY KEY (world, receipt)
) WITHOUT ROWID;
