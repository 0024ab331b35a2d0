"""The 24-hour clock, which deadlines, chat and mail use too. Django's own writes "8:39 p.m."."""

TIME_FORMAT = "H:i"
DATETIME_FORMAT = "j M Y, H:i"
