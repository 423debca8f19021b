"""The tables as the migrations leave them. A change here needs a script in `migrations/`."""

from sqlalchemy import JSON, Column, DateTime, ForeignKey, Integer, LargeBinary, MetaData, String, Table, Text

metadata = MetaData()

# A row is never removed, so that a name never has the same version number twice.
termbases = Table(
    "termbases",
    metadata,
    Column("name", String(64), primary_key=True),
    Column("current_version", Integer, nullable=True),  # Null once deleted.
    Column("last_version", Integer, nullable=False),
)

versions = Table(
    "termbase_versions",
    metadata,
    Column("name", String(64), ForeignKey("termbases.name"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("origin", String(16), nullable=False),
    Column("restored_from", Integer, nullable=True),
    Column("description", Text, nullable=False),
    Column("counts", JSON, nullable=False),
    Column("digest", String(64), nullable=False),
    Column("format_version", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Column("changes", JSON, nullable=True),
    Column("replay_cost", Integer, nullable=False, server_default="0"),
)
