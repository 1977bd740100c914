-- What a group's game has beyond its row in games, whose owner is the channel.
CREATE TABLE together_boards (
    game_id    BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server_id  BIGINT NOT NULL,
    started_by BIGINT REFERENCES players ON DELETE SET NULL,
    language   TEXT NOT NULL,    -- of its public message
    active_at  BIGINT NOT NULL,  -- when it began, or a move was last tried
    result     TEXT              -- NULL while it is open
);
CREATE INDEX together_boards_by_server ON together_boards (server_id, result);
CREATE INDEX together_boards_by_starter ON together_boards (started_by);
CREATE INDEX open_together_boards ON together_boards (active_at) WHERE result IS NULL;

-- Who did what. A turn outlives its player, since the game still counts it.
CREATE TABLE together_turns (
    game_id   BIGINT NOT NULL REFERENCES together_boards ON DELETE CASCADE,
    revision  BIGINT NOT NULL,   -- that it gave the game
    player_id BIGINT REFERENCES players ON DELETE SET NULL,
    kind      TEXT NOT NULL,
    taken_at  BIGINT NOT NULL,
    move      TEXT NOT NULL,
    is_proven BOOLEAN NOT NULL,  -- the game was shown to be winnable after the move
    choices   BIGINT NOT NULL,   -- how many moves there were to choose from
    traps     BIGINT NOT NULL,   -- how many of those were shown to lose
    PRIMARY KEY (game_id, revision)
);
CREATE INDEX together_turns_by_player ON together_turns (player_id);

-- The servers whose admins have turned it off.
CREATE TABLE together_off (server_id BIGINT PRIMARY KEY);

-- A session at the table can reach the games of one group.
ALTER TABLE seats ADD COLUMN group_id BIGINT;
ALTER TABLE seats ADD COLUMN is_with_group BOOLEAN NOT NULL DEFAULT FALSE;  -- rather than at its player's own game
ALTER TABLE seats ADD COLUMN seen_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN held TEXT;  -- the card that its player has picked up
CREATE INDEX seats_by_group ON seats (group_id) WHERE group_id IS NOT NULL;
