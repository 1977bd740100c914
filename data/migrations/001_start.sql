-- Days are ISO dates in UTC, times are Unix seconds, and people and places are Discord ids.

CREATE TABLE players (
    id          INTEGER PRIMARY KEY,
    preferences TEXT NOT NULL DEFAULT '{}',  -- JSON, holding only what the player has set
    last_game   INTEGER
);

CREATE TABLE games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since old buttons carry it
    player_id    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind         TEXT NOT NULL,                 -- practice, daily, past-daily or lesson
    state        TEXT NOT NULL DEFAULT 'open',  -- open, won, replaced or damaged
    variant      TEXT NOT NULL,
    deal         INTEGER NOT NULL,              -- for a lesson, its number
    day          TEXT,
    take_back    INTEGER NOT NULL DEFAULT 0,
    challenge_id INTEGER,
    server_id    INTEGER,                       -- where it was last played
    is_first     INTEGER NOT NULL DEFAULT 0,
    is_public    INTEGER NOT NULL DEFAULT 0,    -- has been shown to a channel
    started_at   INTEGER NOT NULL,
    revision     INTEGER NOT NULL DEFAULT 0,
    has_moved    INTEGER NOT NULL DEFAULT 0,
    aided        INTEGER NOT NULL DEFAULT 0,
    hints        INTEGER NOT NULL DEFAULT 0,
    undos        INTEGER NOT NULL DEFAULT 0,
    best_moves   INTEGER,                       -- of the best win, if there has been one
    best_aided   INTEGER,
    best_line    TEXT,
    checksum     INTEGER NOT NULL,              -- CRC-32 of the next four
    dealt        TEXT NOT NULL,
    position     TEXT NOT NULL,
    played       TEXT NOT NULL,
    undone       TEXT NOT NULL
);
CREATE INDEX games_by_player ON games (player_id, deal);
CREATE UNIQUE INDEX one_open_practice_game ON games (player_id) WHERE kind = 'practice' AND state = 'open';
CREATE UNIQUE INDEX one_game_a_day ON games (player_id, day) WHERE day IS NOT NULL AND state = 'open';

-- The winning line that a game's hints are following.
CREATE TABLE plans (
    game_id  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    position TEXT NOT NULL,
    line     TEXT NOT NULL
);

CREATE TABLE reviews (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    line    TEXT NOT NULL,  -- that was reviewed
    notes   TEXT NOT NULL   -- JSON
);

-- What the solver has found out about a deal.
CREATE TABLE deals (
    variant  TEXT NOT NULL,
    deal     INTEGER NOT NULL,
    level    INTEGER NOT NULL,
    verdict  TEXT NOT NULL,
    moves    INTEGER,                     -- of the best line, once a good one has been looked for
    is_par   INTEGER NOT NULL DEFAULT 0,
    searched INTEGER NOT NULL DEFAULT 0,  -- the largest budget spent on proving par
    line     TEXT,
    PRIMARY KEY (variant, deal)
) WITHOUT ROWID;

CREATE TABLE dailies (
    day  TEXT PRIMARY KEY,
    deal INTEGER NOT NULL
) WITHOUT ROWID;

-- Each row keeps a streak. Those won before the day ended also rank.
CREATE TABLE daily_wins (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day       TEXT NOT NULL,
    moves     INTEGER NOT NULL,
    aided     INTEGER NOT NULL,
    in_time   INTEGER NOT NULL,
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;

CREATE TABLE members (
    server_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player_id);

CREATE TABLE hidden_members (
    server_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;

CREATE TABLE servers (
    id         INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    hour       INTEGER NOT NULL,
    role_id    INTEGER,
    refusals   INTEGER NOT NULL DEFAULT 0,  -- in a row
    paused     INTEGER NOT NULL DEFAULT 0,
    failure    TEXT,
    failed_at  INTEGER
);

-- The ledger. A row is written before sending, so one without a message may or may not have arrived.
CREATE TABLE posts (
    server_id  INTEGER NOT NULL,
    day        TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    sent_at    INTEGER NOT NULL,
    message_id INTEGER,
    outdated   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;
CREATE INDEX outdated_posts ON posts (day) WHERE outdated;

CREATE TABLE challenges (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    variant    TEXT NOT NULL,
    deal       INTEGER NOT NULL,
    player_id  INTEGER REFERENCES players ON DELETE SET NULL,
    server_id  INTEGER,
    channel_id INTEGER,
    message_id INTEGER
);
CREATE INDEX challenges_by_player ON challenges (player_id);

CREATE TABLE challenge_wins (
    challenge_id INTEGER NOT NULL REFERENCES challenges,
    player_id    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    moves        INTEGER NOT NULL,
    aided        INTEGER NOT NULL,
    PRIMARY KEY (challenge_id, player_id)
) WITHOUT ROWID;
CREATE INDEX challenge_wins_by_player ON challenge_wins (player_id);

-- A fingerprint of the slash commands that Discord last took, so that they are sent only when they change.
CREATE TABLE synced_commands (
    application_id INTEGER PRIMARY KEY,
    fingerprint    TEXT NOT NULL
);
