"""The database: SQLite on one machine, PostgreSQL for replicas. Each service owns its tables and migrations."""
