"""Termbases in the database, with every version, and the ones in use in memory."""
