"""The history of reviews, and each reviewer's last action on a passage."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "review_history",
        sa.Column("collection", sa.String(64), primary_key=True),
        sa.Column("passage", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("stage", sa.String(8), nullable=False),
        sa.Column("reviewer_key", sa.Text, nullable=False),
        sa.Column("reviewer", sa.Text, nullable=False),
        sa.Column("verdict", sa.String(16), nullable=True),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("last", sa.Integer, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("time", sa.Double, nullable=False),
        sa.Column("outcome", sa.String(16), nullable=False),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "review_last_actions",
        sa.Column("collection", sa.String(64), primary_key=True),
        sa.Column("passage", sa.String(16), primary_key=True),
        sa.Column("reviewer_key", sa.Text, primary_key=True),
        sa.Column("digest", sa.String(64), nullable=False),
    )
