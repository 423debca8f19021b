"""Collections, with their topics, documents, passages and reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "review_collections",
        sa.Column("name", sa.String(64), primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("topics_digest", sa.String(64), nullable=False),
        sa.Column("documents_added", sa.Integer, nullable=False),
    )
    op.create_table(
        "review_topics",
        sa.Column("collection", sa.String(64), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("aliases", sa.JSON, nullable=False),
        sa.Column("wikidata", sa.Text, nullable=True),
        sa.Column("dropped", sa.Boolean, nullable=False),
    )
    op.create_table(
        "review_documents",
        sa.Column("collection", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=True),
        sa.Column("split", sa.String(8), nullable=False),
        sa.Column("sentence_count", sa.Integer, nullable=False),
        sa.Column("topics_digest", sa.String(64), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "review_sentences",
        sa.Column("collection", sa.String(64), primary_key=True),
        sa.Column("document", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("before", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "review_passages",
        sa.Column("collection", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("document", sa.String(16), nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("root", sa.Integer, nullable=False),
        sa.Column("match_start", sa.Integer, nullable=False),
        sa.Column("match_end", sa.Integer, nullable=False),
        sa.Column("proposed_first", sa.Integer, nullable=False),
        sa.Column("proposed_last", sa.Integer, nullable=False),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("last", sa.Integer, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("holder_key", sa.Text, nullable=True),
        sa.Column("holder", sa.Text, nullable=True),
        sa.Column("held_until", sa.Double, nullable=False),
        sa.Index("review_passages_in_order", "collection", "status", "position", "root"),
        sa.Index("review_passages_by_document", "collection", "document"),
        sa.Index("review_passages_by_holder", "collection", "holder_key"),
    )
    op.create_table(
        "review_reviews",
        sa.Column("collection", sa.String(64), primary_key=True),
        sa.Column("passage", sa.String(16), primary_key=True),
        sa.Column("stage", sa.String(8), primary_key=True),
        sa.Column("reviewer_key", sa.Text, primary_key=True),
        sa.Column("reviewer", sa.Text, nullable=False),
        sa.Column("verdict", sa.String(16), nullable=True),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("last", sa.Integer, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("time", sa.Double, nullable=False),
    )
