"""The days, each server's rankings, and the ledger of its posts."""
