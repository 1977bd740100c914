"""Links to the table in a browser, and sessions at it."""
