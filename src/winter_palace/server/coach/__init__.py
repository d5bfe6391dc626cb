"""The coach, as the page meets it. docs/coach.md lists the routes."""

from winter_palace.server.coach.routes import coach_routes

__all__ = ["coach_routes"]
