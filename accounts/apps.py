from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        listeners = ("authentication.tokens", "notifications.push_subscriptions")
        for listener in (*listeners, "notices", "personal_data"):
            import_module(f"accounts.{listener}")
