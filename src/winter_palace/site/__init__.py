"""The whole game as static files, with `game/` in a web worker. docs/site.md describes it.

The worker imports `site.worker` from here, so this file imports nothing that only the build needs.
"""
