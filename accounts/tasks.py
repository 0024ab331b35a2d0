"""What Celery runs for accounts. Any task may run twice, or die halfway, and do no harm."""

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts.authentication import guests
from accounts.lib import background
from accounts.lib.background import do_each, queue
from accounts.models import FormSubmission, HeldName, PendingPush, Player
from accounts.notifications import mailer, push_sender
from accounts.privacy import deletion


@background.task(queue="analysis")
def finish_deletions() -> None:
    unfinished = Player.objects.filter(leaving=True, deleted_at__isnull=False)
    do_each(deletion.finish, unfinished.order_by("deleted_at")[:20])


@background.task(queue="analysis")
def prune() -> None:
    do_each(guests.prune, guests.abandoned()[:200])
    SessionStore.clear_expired()
    FormSubmission.objects.filter(expires_at__lte=timezone.now()).delete()
    HeldName.objects.filter(until__lte=timezone.now()).delete()
    PendingPush.objects.filter(expires_at__lte=timezone.now()).delete()


@background.task(queue="mail", expires=60)
def send_mail(player: int) -> None:
    mailer.send(player)


@background.task(queue="matches")
def sweep_mail() -> None:
    for player in mailer.due():
        queue(send_mail, player)


@background.task(queue="push")
def send_pushes() -> None:
    push_sender.send_due()
