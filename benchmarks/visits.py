"""Whether the app's memory is level after 200 visits, or after 30 with `--quick`.

A visit asks for a table, opens its kernel's socket, and leaves as a page does.
"""

import asyncio
import re
import sys

import psutil
from _report import report, running_app
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

VISITS = 30 if "--quick" in sys.argv else 200
STEP = VISITS // 10
AT_ONCE = 2


async def visit(address: str, places: asyncio.Semaphore) -> None:
    async with places:
        fetch = AsyncHTTPClient().fetch
        page = (await fetch(f"{address}voila/render/play.ipynb", request_timeout=120)).body.decode()
        kernel = re.search(r'"kernelId": "([\w-]+)"', page)
        if not kernel or "widget-view+json" not in page:
            sys.exit("play.ipynb showed no table.")
        socket = await websocket_connect(f"ws{address[4:]}api/kernels/{kernel[1]}/channels")
        await socket.read_message()
        socket.close()
        await fetch(f"{address}voila/api/shutdown/{kernel[1]}", method="POST", body="")


async def main() -> None:
    with running_app() as (address, server_id):
        server, places, memory = psutil.Process(server_id), asyncio.Semaphore(AT_ONCE), []
        for done in range(STEP, VISITS + 1, STEP):
            await asyncio.gather(*(visit(address, places) for _ in range(STEP)))
            memory.append(server.memory_info().rss / 1e6)
            print(
                f"{done:>4} visits: server {memory[-1]:.1f} MB, {len(server.children())} kernels, "
                f"{server.num_threads()} threads, {len(server.net_connections())} sockets",
                flush=True,
            )
    report("the server's growth in the second half", memory[-1] - memory[4], 10, "MB")


if __name__ == "__main__":
    asyncio.run(main())
