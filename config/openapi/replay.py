"""The routes of a finished match's replay and analysis."""

from config.openapi.operation import Operation
from games.api.replay import Frames, Timeline, ViewsQuery
from games.api.serializers import Invitation
from games.jobs.analysis_requests import AnalysisReport

_ANALYSIS_CONFLICTS = ("not_finished", "no_analysis")

OPERATIONS = [
    Operation(
        "GET matches/{match_id}/replay/",
        "getTimeline",
        "Read a finished match's moves with the scores after each",
        Timeline,
        query=Invitation,
        conflicts=("not_finished",),
    ),
    Operation(
        "GET matches/{match_id}/replay/views/",
        "listFrames",
        "See a finished match's positions, a page at a time",
        Frames,
        query=ViewsQuery,
        conflicts=("not_finished",),
    ),
    Operation(
        "POST matches/{match_id}/analysis/",
        "askForAnalysis",
        "Have the strong bot judge your decisions",
        AnalysisReport,
        "Asking again changes nothing, unless it has failed: then it carries on.",
        status=202,
        conflicts=_ANALYSIS_CONFLICTS,
    ),
    Operation(
        "GET matches/{match_id}/analysis/",
        "getAnalysis",
        "Read your analysis, as far as it has come",
        AnalysisReport,
        "404 until you have asked for it.",
        conflicts=_ANALYSIS_CONFLICTS,
    ),
]
