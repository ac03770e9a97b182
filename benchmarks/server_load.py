"""200 people playing 3×3 at once on loopback, beside a route that does nothing."""

import asyncio
import json
import re
import subprocess
import sys
import time
from random import Random
from statistics import median, quantiles

import psutil

PLAYERS = 200
ROUNDS = 5
SECONDS = 4  # For each route in each round.


async def get(connection, path: str) -> dict:
    # Plain sockets: an HTTP library would be slower than the server under test.
    reader, writer = connection
    writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
    if not head.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"{path} failed: {body!r}")
    return json.loads(body)


async def player(port: int, plays: bool, seed: int) -> list[float]:
    """Play random games, or ask for nothing, and return each request's time."""
    connection = await asyncio.open_connection("127.0.0.1", port)
    rng, waits, moves = Random(seed), [], []
    end = time.perf_counter() + SECONDS
    while (start := time.perf_counter()) < end:
        path = f"/api/move?moves={','.join(map(str, moves))}" if plays else "/api/health"
        answer = await asyncio.wait_for(get(connection, path), 30)
        waits.append(time.perf_counter() - start)
        if plays:
            # The computer starts, so the person's move never ends a game.
            free = answer["board"]["moves"]
            moves = [*moves, answer["square"], rng.choice(free)] if free else []
    connection[1].close()
    return waits


async def crowd(port: int, plays: bool) -> tuple[float, float]:
    """Return the requests a second and the 99th percentile."""
    start = time.perf_counter()
    each = await asyncio.gather(*(player(port, plays, seed) for seed in range(PLAYERS)))
    waits = [wait for waits in each for wait in waits]
    return len(waits) / (time.perf_counter() - start), quantiles(waits, n=100)[98]


def main() -> None:
    command = [sys.executable, "-m", "noughts", "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            asyncio.run(crowd(port, plays=True))  # Warm up.
            idle, playing, memory = [], [], []
            for _ in range(ROUNDS):
                idle.append(asyncio.run(crowd(port, plays=False)))
                playing.append(asyncio.run(crowd(port, plays=True)))
                memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
        finally:
            server.terminate()
    print(f"{PLAYERS} players, median of {ROUNDS} rounds; no request failed")
    rates = []
    for name, rounds in ("/api/health", idle), ("/api/move", playing):
        rate, slowest = map(median, zip(*rounds, strict=True))
        rates.append(rate)
        print(f"  {name:12} {rate:6.0f} a second, 99th percentile {slowest * 1000:.0f} ms")
    print(f"  Moves run at {rates[1] / rates[0]:.2f} of the empty route's rate")
    print("  Server memory after each round:", ", ".join(f"{mb:.1f}" for mb in memory), "MB")


if __name__ == "__main__":
    main()
