from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.builtin.link_city.board.content import content
from games.builtin.link_city.board.figures import FIGURES
from games.builtin.link_city.board.packs import clean_options, preview_options
from games.builtin.link_city.board.reasons import REASONS, remark_in_words
from games.builtin.link_city.board.recap import CATEGORIES, recap
from games.builtin.link_city.board.scenery import SCENERY
from games.builtin.link_city.rules import GAME
from games.builtin.link_city.rules.setup import FEWEST_WORDS, MOST_WORDS
from games.sdk.board import Board

BOARD = Board(
    game=GAME,
    title=_("Link City"),
    tagline=_("Where would the mayor put the bakery? Talk it over, and grow one city together."),
    minutes=20,
    usual_seats=2,
    reasons=REASONS,
    recap=recap,
    scenery=SCENERY,
    categories=CATEGORIES,
    figures=FIGURES,
    plausible_scores=lambda _seats: range(61),
    option_fields={
        "words": forms.CharField(
            label=_("Your own words"),
            required=False,
            widget=forms.Textarea({"rows": 3}),
            help_text=format_lazy(
                _("To replace our places, paste {least} to {most} names, one on each line."),
                least=FEWEST_WORDS,
                most=MOST_WORDS,
            ),
        ),
        "words_file": forms.FileField(
            label=_("Or upload them, as text, CSV or xlsx"),
            required=False,
            widget=forms.FileInput({"accept": ".txt,.csv,.tsv,.xlsx,text/plain,text/csv"}),
        ),
    },
    clean_options=clean_options,
    preview_options=preview_options,
    free_text_options=("words",),
    no_bots_reason=_("Bots know only our own places, so they cannot play with this word pack."),
    content=content,
    credit=_("Most of Link City’s icons are Microsoft’s Fluent Emoji."),
    remark_in_words=remark_in_words,
)
