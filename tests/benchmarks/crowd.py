"""Many usual tables at once, each with seven sockets and an action every ten seconds."""

import asyncio
import gc
import json
import statistics
import time
from itertools import cycle, islice

import msgspec
import psutil
from channels.db import database_sync_to_async
from websockets.asyncio.client import connect

from sns_site.rules.presets import PRESETS
from tests.support.remote import Remote

from .actions import cpu_seconds
from .rig import ms, running_server

PACE_SECONDS = 10
ACTIONS_A_TABLE = 5

_VERSION = msgspec.json.Decoder(msgspec.defstruct("Push", [("version", int)]))


async def _open(remote):
    headers = remote.headers
    url = f"ws://{headers.pop('Host', f'127.0.0.1:{remote.port}')}{remote.socket_path}"
    address = {"host": "127.0.0.1", "port": remote.port, "proxy": None}
    # Nobody reads until all are open, and a full queue would leave the server's pings unanswered.
    patience = {"ping_interval": None, "open_timeout": 60, "max_queue": None}
    socket = await connect(url, additional_headers=headers, **address, **patience)
    return socket, json.loads(await socket.recv())["version"]


async def _follow(socket, arrived):
    async for message in socket:
        arrived(_VERSION.decode(message).version)


async def _play(campaign, remotes, opened, delay):
    """How long each action took from its POST to the last of the table's sockets."""
    versions, news = [version for _socket, version in opened], asyncio.Event()

    def noting(index):
        def arrived(version):
            versions[index] = version
            news.set()

        return arrived

    followers = [
        asyncio.create_task(_follow(socket, noting(number)))
        for number, (socket, _version) in enumerate(opened)
    ]
    durations, begin = [], time.perf_counter() + delay
    for number in range(ACTIONS_A_TABLE):
        await asyncio.sleep(begin + number * PACE_SECONDS - time.perf_counter())
        seat, command = await database_sync_to_async(campaign.next_action)()
        wanted, start = max(versions) + 1, time.perf_counter()
        sending = asyncio.create_task(asyncio.to_thread(remotes[seat].act, command))
        async with asyncio.timeout(60):
            while min(versions) < wanted:
                news.clear()
                await news.wait()
        durations.append(time.perf_counter() - start)
        assert (await sending).status == 200
    return durations, followers


async def _crowd(tables, pids):
    opened = [await asyncio.gather(*map(_open, remotes.values())) for _table, remotes in tables]
    gc.disable()  # This client's pauses would count as the server's.
    start, cpu = time.perf_counter(), sum(map(cpu_seconds, pids))
    played = await asyncio.gather(
        *(
            _play(campaign, remotes, sockets, PACE_SECONDS * number / len(tables))
            for number, ((campaign, remotes), sockets) in enumerate(
                zip(tables, opened, strict=True)
            )
        )
    )
    gc.enable()
    cores = (sum(map(cpu_seconds, pids)) - cpu) / (time.perf_counter() - start)
    memory = max(psutil.Process(pid).memory_info().rss for pid in pids) / 1e6
    await asyncio.gather(*(socket.close() for sockets in opened for socket, _version in sockets))
    durations = [each for table, _followers in played for each in table]
    p99 = statistics.quantiles(durations, n=100)[-1]
    return (
        f"median {ms(statistics.median(durations))}, p99 {ms(p99)}, "
        f"{memory:.0f} MB a process, {cores:.2f} cores"
    )


def crowd(count, workers, new_remote):
    from .tables import Campaign

    campaigns = [Campaign(rules, 12) for rules in islice(cycle(PRESETS), count)]
    # Seven seats a table, so the GM's, which costs the most, falls to each worker in turn.
    dealt = cycle(range(len(workers)))
    tables = [(each, each.remotes(lambda: new_remote(next(dealt)))) for each in campaigns]
    figure = asyncio.run(_crowd(tables, [worker.process.pid for worker in workers]))
    return f"{count} tables, {7 * count:,} sockets", figure


def run():
    with running_server() as server:
        return [crowd(100, [server], lambda _worker: Remote(server.port))]
