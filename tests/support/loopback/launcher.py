"""Points this process's discord.py at the loopback server, then runs a console script or a .py file.

Every solver process imports this file again, so its imports wait inside `launch`.
"""

import os
import sys


def launch(url: str, clock_offset: str, program: str, *arguments: str) -> None:
    import runpy
    import threading
    import time
    from importlib.metadata import entry_points

    import discord
    import yarl

    address = yarl.URL(url)
    if address.host != "127.0.0.1":
        raise SystemExit(f"Not a loopback address: {url}")
    discord.http.Route.BASE = f"{url}/api/v10"  # the webhook adapter shares this class
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = address.with_scheme("ws") / "gateway"
    discord.Asset.BASE = f"{url}/cdn"
    if float(clock_offset):
        sys.modules["pytest"] = None  # type: ignore[assignment]  # or time_machine spends time importing it
        import time_machine

        time_machine.travel(time.time() + float(clock_offset)).start()
    threading.Thread(target=_die_with_parent, daemon=True).start()
    sys.argv = [program, *arguments]
    if program.endswith(".py"):
        runpy.run_path(program, run_name="__main__")
    else:
        sys.exit(entry_points(group="console_scripts")[program].load()())


def _die_with_parent() -> None:
    os.read(int(os.environ.get("LOOPBACK_LIFELINE", 0)), 1)  # a pipe that only the parent holds open
    os._exit(1)


if __name__ == "__main__":
    launch(*sys.argv[1:])
