"""The game as a service: a request in, a reply out, and the save. docs/server.md describes it.

There is no HTTP here and no thread, so that the local server and a browser's worker can run the same code.
"""

from winter_palace.game.calls import Call, Reply
from winter_palace.game.service import Job, Service

__all__ = ["Call", "Job", "Reply", "Service"]
