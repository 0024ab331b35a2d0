"""Django admin, for staff. `site.register(Model)` gives a model a read-only admin."""

from config.admin import accounts, games, leaderboards, rulings, social, webhooks
from config.admin.staff_site import site

__all__ = ["accounts", "games", "leaderboards", "rulings", "site", "social", "webhooks"]
