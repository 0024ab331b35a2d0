from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.builtin.two_cities.rules.outcomes import tiebreak_names

_SENTENCES = {
    "other_city": _("%(ahead)s is ahead of %(behind)s on the stronger city, %(more)s to %(less)s."),
    "shops": _("%(ahead)s is ahead of %(behind)s on shops built, %(more)s to %(less)s."),
    "factories": _("%(ahead)s is ahead of %(behind)s on factories built, %(more)s to %(less)s."),
    "taverns": _("%(ahead)s is ahead of %(behind)s on taverns built, %(more)s to %(less)s."),
    "offices": _("%(ahead)s is ahead of %(behind)s on offices built, %(more)s to %(less)s."),
    "parks": _("%(ahead)s is ahead of %(behind)s on parks built, %(more)s to %(less)s."),
    "houses": _("%(ahead)s is ahead of %(behind)s on houses built, %(more)s to %(less)s."),
}


def tiebreaks(seats: int) -> dict[str, StrOrPromise]:
    return {name: _SENTENCES[name] for name in tiebreak_names(seats)}
