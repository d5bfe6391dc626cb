"""The yomi controller: it reads the opponents, and reckons with how they read it."""

from winter_palace.ai.controllers.yomi.controller import Yomi

__all__ = ["Yomi"]
