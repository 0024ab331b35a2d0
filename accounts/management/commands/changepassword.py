from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.management.commands import changepassword

from accounts.authentication import tokens
from accounts.models import Player


class Command(changepassword.Command):
    help = "Sets a player's password. It also ends the other ways in that they have made."

    def handle(self, *args: Any, **options: Any) -> str:
        player = Player.named(options["username"] or "").first()
        if player:
            options["username"] = player.username
        done = str(super().handle(*args, **options))
        connected = bool(player) and SocialAccount.objects.filter(user=player).exists()
        # The first way to sign in leaves the token that `add_player` printed.
        if player and (connected or player.has_usable_password()):
            tokens.revoke_all(player)
            also = " Their providers are disconnected." if connected else ""
            return f"{done}. Their API tokens and webhooks are revoked.{also}"
        return done
