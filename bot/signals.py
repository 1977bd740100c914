"""Stopping when asked to."""

import asyncio
import signal


def stop_requested() -> asyncio.Event:
    """Return an event that Ctrl-C or SIGTERM sets. From now on, neither interrupts anything."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
