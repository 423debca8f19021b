"""The tables as the migrations leave them. A change here needs a script in `migrations/`.

Times are seconds since 1970. Sentences are numbered from 0 in their document.
"""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text

metadata = MetaData()

collections = Table(
    "review_collections",
    metadata,
    Column("name", String(64), primary_key=True),
    Column("created", Double, nullable=False),
    Column("topics_digest", String(64), nullable=False),
    Column("documents_added", Integer, nullable=False),
)

topics = Table(
    "review_topics",
    metadata,
    Column("collection", String(64), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("aliases", JSON, nullable=False),
    Column("wikidata", Text, nullable=True),
    Column("dropped", Boolean, nullable=False),  # The row stays, for the link of the passages already reviewed.
)

documents = Table(
    "review_documents",
    metadata,
    Column("collection", String(64), primary_key=True),
    Column("id", String(16), primary_key=True),
    Column("position", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("source", Text, nullable=True),
    Column("split", String(8), nullable=False),
    Column("sentence_count", Integer, nullable=False),
    Column("topics_digest", String(64), nullable=False),  # Of the topics that it was last searched for.
    Column("text", Text, nullable=False),
)

# Stored, and never split again: another release may split differently, and reviews count these sentences.
sentences = Table(
    "review_sentences",
    metadata,
    Column("collection", String(64), primary_key=True),
    Column("document", String(16), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("start", Integer, nullable=False),
    Column("end", Integer, nullable=False),
    Column("before", Text, nullable=False),
    Column("text", Text, nullable=False),
)

passages = Table(
    "review_passages",
    metadata,
    Column("collection", String(64), primary_key=True),
    Column("id", String(16), primary_key=True),
    Column("document", String(16), nullable=False),
    Column("position", Integer, nullable=False),  # The document's.
    Column("topic", Text, nullable=False),
    Column("root", Integer, nullable=False),
    Column("match_start", Integer, nullable=False),
    Column("match_end", Integer, nullable=False),
    Column("proposed_first", Integer, nullable=False),
    Column("proposed_last", Integer, nullable=False),
    Column("first", Integer, nullable=False),  # As last accepted, or else as proposed.
    Column("last", Integer, nullable=False),
    Column("status", String(16), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("holder_key", Text, nullable=True),
    Column("holder", Text, nullable=True),
    Column("held_until", Double, nullable=False),  # 0 with no holder.
    Index("review_passages_in_order", "collection", "status", "position", "root"),
    Index("review_passages_by_document", "collection", "document"),
    Index("review_passages_by_holder", "collection", "holder_key"),
)

# Only its own reviewer ever writes a row's verdict and note. What a change would lose goes to `history` first.
reviews = Table(
    "review_reviews",
    metadata,
    Column("collection", String(64), primary_key=True),
    Column("passage", String(16), primary_key=True),
    Column("stage", String(8), primary_key=True),
    Column("reviewer_key", Text, primary_key=True),
    Column("reviewer", Text, nullable=False),
    Column("verdict", String(16), nullable=True),  # Null in a draft.
    Column("first", Integer, nullable=False),
    Column("last", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("time", Double, nullable=False),
)

history = Table(
    "review_history",
    metadata,
    Column("collection", String(64), primary_key=True),
    Column("passage", String(16), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("stage", String(8), nullable=False),
    Column("reviewer_key", Text, nullable=False),
    Column("reviewer", Text, nullable=False),
    Column("verdict", String(16), nullable=True),
    Column("first", Integer, nullable=False),
    Column("last", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("time", Double, nullable=False),
    Column("outcome", String(16), nullable=False),
    Column("until", Double, nullable=False),
)

# One for each reviewer: another may have taken the passage before a request whose reply was lost comes again.
last_actions = Table(
    "review_last_actions",
    metadata,
    Column("collection", String(64), primary_key=True),
    Column("passage", String(16), primary_key=True),
    Column("reviewer_key", Text, primary_key=True),
    Column("digest", String(64), nullable=False),
)

OF_PASSAGES = reviews, history, last_actions
