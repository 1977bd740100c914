-- A bug could set a sound game aside, so all come back. One that is corrupt is set aside again when it is read.
-- A game that had not ended, or whose mode stays open after a win, reopens if its slot is still free.
UPDATE games SET state = 'open'
WHERE state = 'damaged'
  AND (ended_at IS NULL OR kind IN ('daily', 'past-daily', 'mini', 'past-mini', 'retry'))
  AND NOT EXISTS (
      SELECT 1 FROM games AS other WHERE other.player_id = games.player_id AND other.slot = games.slot
        AND (other.state = 'open' OR (other.state = 'damaged' AND other.id > games.id)));
UPDATE games SET state = CASE WHEN best_moves IS NULL OR day IS NOT NULL THEN 'replaced' ELSE 'won' END
WHERE state = 'damaged';
