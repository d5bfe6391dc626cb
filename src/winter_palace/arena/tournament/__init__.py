"""A contest between many named entries: mixed tables, ratings, a report, and a run that can be resumed."""
