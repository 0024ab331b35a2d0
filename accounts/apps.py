from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        for listener in ("notices", "personal", "social_holdings", "tokens"):
            import_module(f"accounts.{listener}")
