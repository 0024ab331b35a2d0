"""Time: seats' clocks and their running out, site time, holidays and reminders."""
