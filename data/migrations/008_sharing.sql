-- Each date on which the bot has run. Terms of retention count these, so a clock that leaps ages nothing.
CREATE TABLE days_run (day TEXT PRIMARY KEY);

-- Servers that had the bot and no longer do. Their data waits for its return.
CREATE TABLE dormant_servers (
    id       BIGINT PRIMARY KEY,
    since    BIGINT NOT NULL,
    days_run BIGINT NOT NULL  -- how many there had been by then
);

-- How many days the bot had run when they last used it. For existing players the count starts now.
ALTER TABLE players ADD COLUMN last_seen BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN username TEXT;

-- The bot gives a role only if it made the role for that use, or an admin has allowed it.
ALTER TABLE servers ADD COLUMN made_role_id BIGINT;
ALTER TABLE servers ADD COLUMN made_champion_role_id BIGINT;
ALTER TABLE servers ADD COLUMN is_role_allowed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE servers ADD COLUMN is_champion_role_allowed BOOLEAN NOT NULL DEFAULT FALSE;
-- When the champions' role is next to be passed on, whether or not there is a post.
ALTER TABLE servers ADD COLUMN crown_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX servers_by_crown ON servers (crown_at) WHERE champion_role_id IS NOT NULL;

ALTER TABLE reminders ADD COLUMN channel_id BIGINT;                  -- of the DM, once it has been opened
ALTER TABLE reminders ADD COLUMN failures BIGINT NOT NULL DEFAULT 0; -- of the reminder that is being sent

-- The misses that a deleted player had made in that day's Mini.
ALTER TABLE spoiled ADD COLUMN misses BIGINT NOT NULL DEFAULT 0;

-- A deleted player's result was struck in this server. The mark is a hash, and expires as those above do.
CREATE TABLE kept_strikes (
    day       TEXT NOT NULL,
    mark      TEXT NOT NULL,
    server_id BIGINT NOT NULL,
    PRIMARY KEY (day, mark, server_id)
);

-- Whether its player had had help with the deal when the game was closed. Earlier formats knew only of hints.
ALTER TABLE games ADD COLUMN was_aided BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE games SET was_aided = TRUE WHERE state != 'open' AND hints > 0;

-- The server where a game was begun. Its server_id follows it to wherever it was last opened.
ALTER TABLE games ADD COLUMN started_in BIGINT;
UPDATE games SET started_in = server_id;
CREATE INDEX games_by_start ON games (started_in) WHERE started_in IS NOT NULL;

-- A row of players is any owner of games. A group's row names the server whose members may play them.
ALTER TABLE players ADD COLUMN group_server_id BIGINT;
CREATE INDEX groups_by_server ON players (group_server_id) WHERE group_server_id IS NOT NULL;

-- Each public message that the bot keeps up to date.
CREATE TABLE outbox (
    kind       TEXT NOT NULL,
    server_id  BIGINT NOT NULL,  -- 0 outside any server
    item_id    BIGINT NOT NULL,  -- tells it from others of its kind: a post's is its date, as 20261231
    channel_id BIGINT,           -- this and the next two are known once Discord has the message
    message_id BIGINT,
    sent_at    BIGINT,
    due_at     BIGINT,           -- when it will be out of date, if ever
    changes    BIGINT NOT NULL DEFAULT 0,  -- tells whether news arrived during an edit
    failures   BIGINT NOT NULL DEFAULT 0,  -- in a row
    is_refused BOOLEAN NOT NULL DEFAULT FALSE,
    is_queued  BOOLEAN NOT NULL DEFAULT FALSE,  -- the bot is to send it, and has not yet
    PRIMARY KEY (kind, server_id, item_id)
);
CREATE INDEX outbox_by_due ON outbox (kind, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_by_server ON outbox (server_id);

-- Whom each may name, so that it can be found when one of them must come off it.
CREATE TABLE outbox_names (
    kind      TEXT NOT NULL,
    server_id BIGINT NOT NULL,
    item_id   BIGINT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (kind, server_id, item_id, player_id),
    FOREIGN KEY (kind, server_id, item_id) REFERENCES outbox ON DELETE CASCADE
);
CREATE INDEX outbox_names_by_player ON outbox_names (player_id);

INSERT INTO outbox (kind, server_id, item_id, channel_id, message_id, due_at)
SELECT 'post', server_id, CAST(replace(day, '-', '') AS BIGINT), channel_id, message_id, CASE WHEN outdated THEN 0 END
FROM posts
UNION ALL
SELECT 'challenge', coalesce(server_id, 0), id, channel_id, message_id, CASE WHEN outdated THEN 0 END FROM challenges
UNION ALL
SELECT 'race', coalesce(server_id, 0), id, channel_id, message_id, edit_at FROM races;

INSERT INTO outbox_names
SELECT 'post', server_id, CAST(replace(day, '-', '') AS BIGINT), player_id FROM named_on_posts
UNION
SELECT 'challenge', coalesce(server_id, 0), id, player_id FROM challenges WHERE player_id IS NOT NULL
UNION
SELECT 'challenge', coalesce(server_id, 0), id, wins.player_id
FROM challenges JOIN challenge_wins AS wins ON wins.challenge_id = challenges.id
UNION
SELECT 'race', coalesce(server_id, 0), id, player_id FROM races JOIN racers ON racers.race_id = races.id;

DROP TABLE named_on_posts;
DROP INDEX outdated_posts;
DROP INDEX outdated_challenges;
DROP INDEX races_to_edit;
ALTER TABLE posts DROP COLUMN outdated;
ALTER TABLE challenges DROP COLUMN outdated;
ALTER TABLE challenges DROP COLUMN channel_id;
ALTER TABLE challenges DROP COLUMN message_id;
ALTER TABLE races DROP COLUMN edit_at;
ALTER TABLE races DROP COLUMN channel_id;
ALTER TABLE races DROP COLUMN message_id;

-- A day's result that a player has shown to a channel.
CREATE TABLE shares (
    message_id BIGINT PRIMARY KEY,
    player_id  BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id  BIGINT,
    text       TEXT NOT NULL  -- as it was shown, without the player's name
);
CREATE INDEX shares_by_player ON shares (player_id);
CREATE INDEX shares_by_server ON shares (server_id);

ALTER TABLE servers ADD COLUMN has_threads BOOLEAN NOT NULL DEFAULT FALSE;  -- one is opened under each post
ALTER TABLE posts ADD COLUMN has_thread BOOLEAN NOT NULL DEFAULT FALSE;     -- its id is the message's

-- A result that the bot shows to a server for its player.
CREATE TABLE queued_shares (
    id        BIGINT PRIMARY KEY,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id BIGINT NOT NULL,
    text      TEXT NOT NULL,  -- without the player's name
    language  TEXT NOT NULL,
    contest   TEXT,           -- this and the day are empty unless it is a day's result
    day       TEXT
);
CREATE INDEX queued_shares_by_player ON queued_shares (player_id);
CREATE INDEX queued_shares_by_server ON queued_shares (server_id);

-- A player's streak reached a round number of days on this one.
CREATE TABLE milestones (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day       TEXT NOT NULL,
    days      BIGINT NOT NULL,
    PRIMARY KEY (player_id, day)
);

-- Weeks and months whose titles were given when every day counted. A recount keeps that rule.
CREATE TABLE whole_periods (
    server_id BIGINT NOT NULL,
    last_day  TEXT NOT NULL,
    period    TEXT NOT NULL,
    PRIMARY KEY (server_id, last_day, period)
);
INSERT INTO whole_periods SELECT DISTINCT server_id, last_day, period FROM titles;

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
