"""Figures that are too slow to hold up a push, such as odds. They follow it in a second one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping

from django.utils import translation
from msgspec import Struct

# Lets the step's pushes go out first, since a thread that computes slows the event loop down.
AFTER_THE_PUSH_SECONDS = 0.01

# The texts for each slot of a region, by the slot's id.
Figures = dict[str, list[str]]

logger = logging.getLogger(__name__)


class Calculation(Struct, frozen=True):
    """`basis` is all that the result depends on. While that stays equal, none is run again."""

    basis: object
    run: Callable[[], Figures]


class FigureQueue:
    """Runs one page's calculations on a thread, one at a time, and sends those that still hold."""

    def __init__(
        self, language: str, send: Callable[[Mapping[str, Figures]], Awaitable[None]]
    ) -> None:
        self._language, self._send = language, send
        self._bases: dict[str, object] = {}
        self._waiting: dict[str, Calculation] = {}
        self._worker: asyncio.Task[None] | None = None

    def put(self, region: str, calculation: Calculation | None) -> None:
        """None says that the region has no slots now."""
        if calculation is None:
            self._bases.pop(region, None)
            self._waiting.pop(region, None)
        elif calculation.basis != self._bases.get(region):
            self._bases[region], self._waiting[region] = calculation.basis, calculation
            if self._worker is None or self._worker.done():
                self._worker = asyncio.create_task(self._work())

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def _work(self) -> None:
        await asyncio.sleep(AFTER_THE_PUSH_SECONDS)
        while self._waiting:
            region, calculation = self._waiting.popitem()
            figures = await asyncio.to_thread(self._run, calculation)
            if self._bases.get(region) is calculation.basis:
                await self._send({region: figures})

    def _run(self, calculation: Calculation) -> Figures:
        try:
            with translation.override(self._language):
                return calculation.run()
        except Exception:
            # The slots are emptied, and the form works on.
            logger.exception("Could not work out a region's figures")
            return {}
