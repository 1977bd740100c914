-- The puzzles that a game is made of, a line each, with their answers: judging a move needs no second query.
ALTER TABLE games ADD COLUMN puzzles TEXT NOT NULL DEFAULT '';

CREATE TABLE puzzles (
    number     BIGINT PRIMARY KEY,
    par        BIGINT NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    puzzle     TEXT NOT NULL
);

CREATE TABLE puzzle_ratings (
    player_id  BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL
);

-- A player's first meeting with a puzzle.
CREATE TABLE puzzle_tries (
    player_id  BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    is_pending BOOLEAN NOT NULL,  -- it is rated, and has yet to be won or lost
    sequence   BIGINT,            -- this and the rest are set when a rated try is decided
    is_won     BOOLEAN,
    idea       TEXT,
    rating     BIGINT,
    gain       BIGINT,
    PRIMARY KEY (player_id, number)
);
CREATE UNIQUE INDEX one_pending_puzzle ON puzzle_tries (player_id) WHERE is_pending;

-- Where a reviewed game went wrong near its end. The puzzle is blank if it has no such point.
CREATE TABLE slips (
    game_id BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    line    TEXT NOT NULL,
    puzzle  TEXT NOT NULL
);

CREATE TABLE minis (
    day    TEXT PRIMARY KEY,
    puzzle TEXT NOT NULL
);

CREATE TABLE mini_wins (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day       TEXT NOT NULL,
    misses    BIGINT NOT NULL,
    aided     BOOLEAN NOT NULL,
    in_time   BOOLEAN NOT NULL,
    won_at    BIGINT NOT NULL,  -- in milliseconds
    PRIMARY KEY (player_id, day)
);

CREATE TABLE races (
    id         BIGINT PRIMARY KEY,
    server_id  BIGINT,
    language   TEXT NOT NULL,
    numbers    TEXT NOT NULL,  -- of its puzzles, in order
    channel_id BIGINT,
    message_id BIGINT,
    closes_at  BIGINT,         -- to late joiners: when its first racer's time is up
    edit_at    BIGINT,         -- when its message will next be out of date
    rematch_id BIGINT
);
CREATE INDEX races_to_edit ON races (edit_at) WHERE edit_at IS NOT NULL;
CREATE INDEX races_by_server ON races (server_id);

CREATE TABLE racers (
    race_id   BIGINT NOT NULL REFERENCES races ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    ends_at   BIGINT NOT NULL,
    solved    BIGINT NOT NULL DEFAULT 0,
    misses    BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (race_id, player_id)
);
CREATE INDEX racers_by_player ON racers (player_id);
