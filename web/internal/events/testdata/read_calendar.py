"""Prints as JSON what the icalendar package reads from standard input, with times in a named zone."""

import json
import sys
from zoneinfo import ZoneInfo

import icalendar

zone = ZoneInfo(sys.argv[1])
calendar = icalendar.Calendar.from_ical(sys.stdin.buffer.read())
faults = [error for part in calendar.walk() for error in part.errors]
if faults or not calendar.subcomponents:
    sys.exit(f"not a sound calendar: {faults}")


def local(entry, name):
    return entry.decoded(name).astimezone(zone).strftime("%Y-%m-%d %H:%M %Z") if name in entry else ""


json.dump(
    [
        {name: str(entry.get(name, "")) for name in ("uid", "summary", "description", "status", "url")}
        | {"start": local(entry, "dtstart"), "end": local(entry, "dtend")}
        for entry in calendar.walk("vevent")
    ],
    sys.stdout,
)
