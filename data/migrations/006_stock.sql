-- Random games are dealt from the deals that are in stock: drawn at random, rated and proven.
ALTER TABLE deals ADD COLUMN in_stock BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX stock ON deals (variant, deal, level, verdict) WHERE in_stock;
