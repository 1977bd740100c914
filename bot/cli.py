"""The `bastion` script. Every solver process imports this file again, so it must stay this light."""


def main() -> None:
    try:
        from bot.terminal.app import start

        start()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
