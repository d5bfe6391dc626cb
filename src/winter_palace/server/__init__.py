"""HTTP, its checks and its threads, in front of the game. docs/server.md describes it."""

__all__: list[str] = []
