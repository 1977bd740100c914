"""The /setup command, through which admins set up their server and its daily post."""
