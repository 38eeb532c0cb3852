from django.urls import include, path

from warledger.event_day.pages import check_ins, day, prizes, screen

of_the_day = [
    path("", day.event_day, name="event-day"),
    path("now/", day.now, name="event-day-now"),
    path("tables/", day.name_tables, name="table-names"),
    path("clock/start/", day.start_clock, name="clock-start"),
    path("clock/pause/", day.pause_clock, name="clock-pause"),
    path("clock/resume/", day.resume_clock, name="clock-resume"),
    path("clock/add/", day.add_time, name="clock-add"),
    path("clock/stop/", day.stop_clock, name="clock-stop"),
    path("announcements/", day.announce, name="announcement-new"),
    path(
        "announcements/<uuid:announcement_id>/withdraw/", day.withdraw, name="announcement-withdraw"
    ),
    path("check-in/open/", day.open_check_in, name="check-in-open"),
    path("check-in/close/", day.close_check_in, name="check-in-close"),
    path("check-in/code/", check_ins.code, name="check-in-code"),
    path(
        "seats/<uuid:seat_id>/in/", check_ins.set_checked_in, {"checked_in": True}, "seat-check-in"
    ),
    path(
        "seats/<uuid:seat_id>/out/",
        check_ins.set_checked_in,
        {"checked_in": False},
        "seat-check-out",
    ),
]

awards = [
    path("", prizes.show, name="prizes"),
    path("new/", prizes.new, name="prize-new"),
    path("certificates/", prizes.certificates, name="certificates"),
    path("<uuid:prize_id>/", prizes.edit, name="prize-edit"),
    path("<uuid:prize_id>/announce/", prizes.announce, name="prize-announce"),
    path("<uuid:prize_id>/take-back/", prizes.take_back, name="prize-take-back"),
    path("<uuid:prize_id>/certificate/", prizes.certificates, name="certificate"),
]

urlpatterns = [
    path("campaigns/<uuid:pk>/screen/", screen.screen, name="screen"),
    path("campaigns/<uuid:pk>/awards/", include(awards)),
    path("campaigns/<uuid:pk>/event-day/", include(of_the_day)),
    path("campaigns/<uuid:pk>/check-in/", check_ins.check_in, name="check-in"),
]
