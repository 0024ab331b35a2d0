"""One table, and the rulings that can be made on it."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from leaderboards import rulings
from leaderboards.console import table_status
from leaderboards.rulings import record
from leaderboards.rulings.wording import sentence, worded
from leaderboards.views.console import ruling_forms
from leaderboards.views.console.base import Console


def table_page(console: Console, match_id: str) -> HttpResponse:
    stage, table = table_status.find(console.competition, match_id, console.organiser)
    made = list(record.of_match(match_id, console.organiser)[1])
    forms = [
        kind(console.data(kind.action), table, made)
        for kind in ruling_forms.offered(table, made, console.competition.in_teams)
    ]
    sent = next((form for form in forms if form.is_bound), None)
    if sent and sent.is_valid():
        with console.showing_errors(sent):
            ruling = rulings.issue(match_id, console.organiser, sent.action, **sent.details())
            return console.redirect(message=sentence(ruling))
    return console.page(
        "table",
        stage=stage,
        table=table,
        forms=forms,
        rulings=worded(made),
        too_late=_("The table has moved on, and that can no longer be done.")
        if console.action and not sent and not table.own
        else "",
    )
