"""One table, and the rulings that can be made on it."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from leaderboards import rulings
from leaderboards.console import table_status
from leaderboards.rulings import record
from leaderboards.rulings.wording import sentence, worded
from leaderboards.views.console import ruling_forms
from leaderboards.views.console.base import Desk


def page(desk: Desk, match_id: str) -> HttpResponse:
    stage, table = table_status.find(desk.competition, match_id, desk.organiser)
    made = list(record.of_match(match_id, desk.organiser)[1])
    forms = [
        kind(desk.data(kind.action), table, made)
        for kind in ruling_forms.offered(table, made, desk.competition.in_teams)
    ]
    sent = next((form for form in forms if form.is_bound), None)
    if sent and sent.is_valid():
        with desk.telling(sent):
            ruling = rulings.issue(match_id, desk.organiser, sent.action, **sent.details())
            return desk.go(said=sentence(ruling))
    return desk.page(
        "table",
        stage=stage,
        table=table,
        forms=forms,
        rulings=worded(made),
        too_late=_("The table has moved on, and that can no longer be done.")
        if desk.action and not sent and not table.own
        else "",
    )
