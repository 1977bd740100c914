"""The commands of the accounts feature."""
