"""The few names by which the simulation looks inside the bot. A benchmark swaps in the last release's."""

MESSAGES, NAMES = "messages", "message_names"
KEY = "bastion.services.messages.MessageKey"
REGISTER = "cogs.kit.public_messages.PublicMessages.register"
