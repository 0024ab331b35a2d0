from django.urls import path

from games.views.moderation import reporting, staff

urlpatterns = [
    path("reports/", reporting.mine, name="my-reports"),
    path("players/<str:name>/report/", reporting.of_player, name="report-player"),
    path("matches/<slug:match_id>/report/", reporting.choose_line, name="report-chat"),
    path("matches/<slug:match_id>/report/<int:number>/", reporting.of_line, name="report-line"),
    path("staff/reports/", staff.queue, name="staff-queue"),
    path("staff/reports/closed/", staff.queue, {"closed": True}, name="staff-closed"),
    path("staff/reports/<int:number>/", staff.report, name="staff-report"),
    path("staff/players/<int:number>/", staff.player, name="staff-player"),
    path("staff/record/", staff.record, name="staff-record"),
]
