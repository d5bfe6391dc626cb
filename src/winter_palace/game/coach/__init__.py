"""The coach, as the page meets it. docs/coach.md lists the routes."""
