"""A Dask scheduler, or with an address a worker, that stays on loopback. It prints its own address.

With a second argument, the worker is one on which Winter Palace is not installed.
"""

import asyncio
import sys

LOOPBACK = "127.0.0.1"


def stay_home(event, arguments):
    """Left to itself, Dask finds this machine's address by aiming a socket at a public one."""
    internet = event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(arguments[1], tuple)
    if internet and arguments[1][0] != LOOPBACK:
        raise RuntimeError(f"{event} to {arguments[1]}")


async def main():
    from distributed import Scheduler, Worker

    settings = {"host": LOOPBACK, "port": 0, "dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}
    async with Worker(sys.argv[1], nthreads=2, **settings) if sys.argv[1:] else Scheduler(**settings) as node:
        print(node.address, flush=True)
        await asyncio.to_thread(sys.stdin.read)  # ends with the test, however that ends


if __name__ == "__main__":
    sys.addaudithook(stay_home)
    if sys.argv[2:]:
        sys.modules["winter_palace"] = None
    asyncio.run(main())
