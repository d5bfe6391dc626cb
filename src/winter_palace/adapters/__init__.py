"""The game for other frameworks. Import its `pettingzoo` or `openspiel` module; each needs its extra."""

__all__: list[str] = []
