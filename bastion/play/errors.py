"""Why a request was not carried out. Nothing changed in any of these cases."""


class Refused(Exception):
    """The message is fit to show to the player."""


class Busy(Refused):
    """The solver has no room just now."""


class NoGame(Refused):
    def __init__(self) -> None:
        super().__init__("You have no game here. Start one with /play.")


class DamagedGame(Refused):
    def __init__(self) -> None:
        super().__init__(
            "That game's record is damaged, so I set it aside. Start another with /play or /daily."
        )


class IsTodaysDaily(Exception):
    """The deal that was asked for is today's, which can only be played as the ranked game."""


class WouldCountAsHelp(Exception):
    """The first help with today's daily needs the player's consent."""
