from django.utils.translation import gettext_lazy as _

from games.builtin.link_city.bots.remarks import Remark

# By the number of neighbours that a remark names.
_WORDS = {
    "vote": (
        _("Only a guess: I see no strong link here."),
        _("%(location)s: beside %(first)s"),
        _("%(location)s: beside %(first)s and %(second)s"),
    ),
    "plan": (
        _("I saw no strong link for %(location)s."),
        _("The plan had %(location)s beside %(first)s."),
        _("The plan had %(location)s beside %(first)s and %(second)s."),
    ),
}


def remark_in_words(remark: Remark) -> str:
    names = dict(zip(("first", "second"), remark.beside, strict=False))
    return str(_WORDS[remark.about][len(remark.beside)]) % {"location": remark.location, **names}
