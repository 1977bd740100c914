"""Stopping when asked to."""

import asyncio
import signal


def stop_requested() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM, neither of which interrupts anything from now on."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
