from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        access = ("authentication.passkeys", "authentication.tokens")
        for listener in (*access, "notifications.push_subscriptions", "notices", "personal_data"):
            import_module(f"accounts.{listener}")
