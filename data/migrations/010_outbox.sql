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
