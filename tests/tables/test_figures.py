import asyncio
from threading import Event

import pytest
from django.utils.translation import gettext

from sns_site.tables.live.figures import Calculation, FigureQueue

SETTLED_SECONDS = 0.1


def sent_by(script, language="en"):
    async def play():
        sent = []

        async def send(figures):
            sent.append(figures)

        await script(FigureQueue(language, send))
        await asyncio.sleep(SETTLED_SECONDS)
        return sent

    return asyncio.run(play())


def saying(text):
    return Calculation(text, lambda: {"slot": [gettext(text)]})


def test_an_equal_basis_is_sent_once_in_the_pages_language():
    async def script(queue):
        for _ in range(2):
            queue.put("panel", saying("Roll"))
            await asyncio.sleep(SETTLED_SECONDS)

    assert sent_by(script, "de") == [{"panel": {"slot": ["Würfeln"]}}]


@pytest.mark.parametrize(
    ("newer", "sent"), [(None, []), (saying("new"), [{"panel": {"slot": ["new"]}}])]
)
def test_figures_that_a_step_has_overtaken_are_never_sent(newer, sent):
    started, overtaken = Event(), Event()

    def slow():
        started.set()
        assert overtaken.wait(10)
        return {"slot": ["old"]}

    async def script(queue):
        queue.put("panel", Calculation("old", slow))
        await asyncio.to_thread(started.wait, 10)
        queue.put("panel", newer)
        overtaken.set()

    assert sent_by(script) == sent


def test_a_calculation_that_fails_empties_its_slots(caplog):
    async def script(queue):
        queue.put("panel", Calculation("", lambda: 1 / 0))

    assert sent_by(script) == [{"panel": {}}]
    assert "ZeroDivisionError" in caplog.text
