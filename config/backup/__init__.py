"""A site as a whole: backing it up, restoring it, and moving it to PostgreSQL.

Tables are found through the migrations, so nothing here needs to know of a new model.
"""
