"""Django admin, for staff. `site.register(Model)` gives a model a read-only admin."""

from config.admin import accounts, games, leaderboards, rulings, safety, social, webhooks
from config.admin.staff_site import site

__all__ = ["accounts", "games", "leaderboards", "rulings", "safety", "site", "social", "webhooks"]
