-- FALSE for a title that was given while the days that did not count broke no tie. A recount keeps that rule.
ALTER TABLE titles ADD COLUMN breaks_ties BOOLEAN NOT NULL DEFAULT FALSE;
