-- Help belongs to a player and a deal of one game, whichever of their games it was given in.
CREATE TABLE help (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    variant   TEXT NOT NULL,
    deal      INTEGER NOT NULL,
    PRIMARY KEY (player_id, variant, deal)
) WITHOUT ROWID;
-- Format 1 showed a past daily's best line unasked, and a review always has the solver's.
INSERT INTO help
SELECT DISTINCT player_id, variant, deal FROM games
WHERE kind != 'lesson' AND (aided OR kind = 'past-daily' OR id IN (SELECT game_id FROM reviews));
ALTER TABLE games DROP COLUMN aided;

ALTER TABLE players ADD COLUMN ticket INTEGER NOT NULL DEFAULT 0;     -- differs after a deletion
ALTER TABLE players ADD COLUMN main_game INTEGER;                     -- last at hand, outside lessons and puzzles
ALTER TABLE players ADD COLUMN is_ranked INTEGER NOT NULL DEFAULT 1;  -- the Rankings setting, for queries
ALTER TABLE players ADD COLUMN is_tutored INTEGER NOT NULL DEFAULT 0;
UPDATE players SET
    is_ranked = iif(json_valid(preferences), json_extract(preferences, '$.rankings'), 1) IS NOT 0,
    is_tutored = EXISTS (
        SELECT 1 FROM games WHERE player_id = players.id AND kind = 'lesson' AND deal = 4 AND state = 'won'),
    main_game = coalesce(
        (SELECT id FROM games WHERE id = last_game AND kind != 'lesson'),
        (SELECT max(id) FROM games WHERE player_id = players.id AND kind != 'lesson' AND state = 'open'));

ALTER TABLE games ADD COLUMN slot TEXT;                     -- a player has one open game in each
ALTER TABLE games ADD COLUMN memo TEXT NOT NULL DEFAULT ''; -- the mode's own, such as a lesson's number
ALTER TABLE games ADD COLUMN asked_difficulty TEXT;
ALTER TABLE games ADD COLUMN ended_at INTEGER;              -- in milliseconds, and distinct among a player's games
ALTER TABLE games ADD COLUMN shared_in INTEGER;             -- a channel, where it cannot be shared again...
ALTER TABLE games ADD COLUMN shared_until INTEGER;          -- ...before this time
-- Format 1 kept no ending times. A game that was given up ended as the next began.
UPDATE games SET
    slot = CASE kind WHEN 'practice' THEN 'practice' WHEN 'lesson' THEN NULL ELSE 'daily ' || day END,
    ended_at = 1000 * CASE
        WHEN best_moves IS NOT NULL THEN started_at
        WHEN state = 'replaced' THEN coalesce(
            (SELECT min(started_at) FROM games AS later
             WHERE later.player_id = games.player_id AND later.kind = 'practice' AND later.id > games.id),
            started_at)
    END;
UPDATE games SET memo = deal, deal = 0 WHERE kind = 'lesson';  -- 0: not a numbered deal
UPDATE games SET kind = 'challenge' WHERE challenge_id IS NOT NULL;
DROP INDEX one_open_practice_game;
DROP INDEX one_game_a_day;
CREATE UNIQUE INDEX one_open_game_a_slot ON games (player_id, slot) WHERE state = 'open';
CREATE INDEX games_by_ending ON games (player_id, ended_at);
CREATE INDEX games_by_server ON games (server_id) WHERE server_id IS NOT NULL;

ALTER TABLE daily_wins ADD COLUMN won_at INTEGER NOT NULL DEFAULT 0;  -- in milliseconds

ALTER TABLE challenges ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE challenges ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outdated_challenges ON challenges (id) WHERE outdated;
CREATE INDEX challenges_by_server ON challenges (server_id);
CREATE INDEX challenges_by_deal ON challenges (variant, deal);
-- Format 1 left deleted and hidden players on these messages.
UPDATE challenges SET outdated = 1 WHERE message_id IS NOT NULL;

-- Who each post names, so that it can be found when one of them must come off it.
CREATE TABLE named_on_posts (
    server_id INTEGER NOT NULL,
    day       TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (server_id, day, player_id),
    FOREIGN KEY (server_id, day) REFERENCES posts ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX named_on_posts_by_player ON named_on_posts (player_id);
INSERT INTO named_on_posts
SELECT DISTINCT server_id, posts.day, player_id
FROM posts JOIN members USING (server_id) JOIN daily_wins AS wins USING (player_id)
WHERE wins.day IN (posts.day, date(posts.day, '-1 day'));

-- Where the bot is a member, so that a removal while it was down can be noticed.
CREATE TABLE joined_servers (id INTEGER PRIMARY KEY);
INSERT INTO joined_servers SELECT id FROM servers UNION SELECT server_id FROM posts;
