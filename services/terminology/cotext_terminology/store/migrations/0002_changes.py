"""What each version changed, and how much work it is to read one that is stored as a delta."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # A replica of the first release may go on writing rows during an upgrade.
    op.add_column("termbase_versions", sa.Column("changes", sa.JSON, nullable=True))
    op.add_column("termbase_versions", sa.Column("replay_cost", sa.Integer, nullable=False, server_default="0"))
