from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        for listener in (
            "notifications.notices",
            "privacy.personal_data",
            "social_holdings",
            "tokens",
        ):
            import_module(f"accounts.{listener}")
