"""`bastion check --channel`: each kind of screen, drawn in a simulator and sent to the real Discord."""
