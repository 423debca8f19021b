"""The database: SQLite on one machine, PostgreSQL for replicas. Each service owns its tables and migrations."""

from cotext.storage.database import Database
from cotext.storage.migrations import migrate

__all__ = ["Database", "migrate"]
