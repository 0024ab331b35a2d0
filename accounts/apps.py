from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        for listener in ("authentication.tokens", "notices", "personal_data"):
            import_module(f"accounts.{listener}")
