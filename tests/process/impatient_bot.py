"""`bastion run` with its limits made small enough for a test to reach."""

import sys

if __name__ == "__main__":
    from bot.cli import main
    from cogs.kit import boundary, outgoing, replies

    boundary.AT_WORK, boundary.SECONDS_IN_QUEUE, boundary.SECONDS_IN_PLACE = 2, 0.5, 60
    boundary.SECONDS_TO_RESPOND = 0.7
    replies.SECONDS_A_REQUEST = outgoing.SECONDS_A_REQUEST = 3
    sys.argv = ["bastion", "run"]
    main()
