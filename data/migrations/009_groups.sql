-- The chart in /setup reads only the last 30 days of a server's games.
DROP INDEX games_by_start;
CREATE INDEX games_by_start ON games (started_in, day) WHERE started_in IS NOT NULL;

-- A group's game that was lost or ended was stored as replaced. One with 2,000 moves could not go on.
UPDATE together_boards SET result = 'full' WHERE result IS NULL AND 2000 <= (
    SELECT count(*) FROM together_turns WHERE game_id = together_boards.game_id AND kind = 'move');
UPDATE games SET state = 'lost'
WHERE state = 'replaced' AND id IN (SELECT game_id FROM together_boards WHERE result = 'lost');
UPDATE games SET state = 'ended'
WHERE state IN ('open', 'replaced')
  AND id IN (SELECT game_id FROM together_boards WHERE result IN ('ended', 'quiet', 'full'));
DROP INDEX open_together_boards;

-- A share is kept before it is sent, so its id is now its interaction's.
ALTER TABLE shares RENAME COLUMN message_id TO id;
