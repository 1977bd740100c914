"""`bastion setup`: from a token to a bot that is ready to invite."""
