"""Alembic runs this file for every service's migrations, inside the transaction that `migrate` has begun."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
