"""The game for other frameworks. Its `gymnasium`, `pettingzoo` and `openspiel` modules need their extras."""

__all__: list[str] = []
