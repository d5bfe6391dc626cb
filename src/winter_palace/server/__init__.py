"""The game's HTTP server and its saved games. docs/server.md describes the routes and the save."""

__all__: list[str] = []
