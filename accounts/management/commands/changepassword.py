from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.authentication import tokens
from accounts.models import Player


class Command(changepassword.Command):
    help = "Sets a player's password. Replacing one also revokes their tokens and webhooks."

    def handle(self, *args: Any, **options: Any) -> str:
        player = Player.named(options["username"] or "").first()
        if player:
            options["username"] = player.username
        done = str(super().handle(*args, **options))
        # A first password leaves the token that `add_player` printed.
        if player and player.has_usable_password():
            tokens.revoke_all(player)
            return f"{done}. Their API tokens and webhooks are revoked."
        return done
