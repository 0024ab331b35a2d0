"""Time: seats' clocks, site time, holidays and reminders."""
