"""Winter Palace: Love Letter at the court of St Petersburg."""
