"""Alembic's entry point. The caller supplies a connection that is already in a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
