from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.db import transaction

from accounts.authentication import first_staff, tokens
from accounts.management.base import SiteCommand
from accounts.models import Player


class Command(SiteCommand):
    help = "Makes an account. The last line printed is its API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--staff", action="store_true", help="may run the site")
        parser.add_argument("--bot", action="store_true", help="a program plays through it")

    def handle(self, *args: Any, name: str, staff: bool, bot: bool, **options: Any) -> None:
        name = Player.normalize_username(name)
        player = Player(username=name, is_staff=staff, is_superuser=staff, is_bot=bot)
        player.set_unusable_password()
        with transaction.atomic():
            try:
                player.full_clean()
            except ValidationError as error:
                raise CommandError(f"Cannot add {name!r}: {error.messages[0]}") from None
            player.save()
            if staff:
                first_staff.end_links()
            token = tokens.issue(player)
        self.stdout.write(f"Added {player}. To sign in on the site, run: changepassword {player}")
        self.stdout.write("This API token is shown only once:")
        self.stdout.write(token)
