"""Every route in words, by the heading that it is listed under."""

from config.openapi import competing, playing, reading, replay, sockets, webhooks

SECTIONS = {
    "Playing": playing.OPERATIONS,
    "History": reading.HISTORY,
    "Replay": replay.OPERATIONS,
    "Players": reading.PLAYERS,
    "Games": reading.GAMES,
    "Leagues": competing.LEAGUES,
    "Events": competing.EVENTS,
    "Rulings": competing.RULINGS,
    "Account": [*playing.ACCOUNT, *webhooks.OPERATIONS],
    sockets.SECTION: [],
}
OPERATIONS = {
    (operation.method, operation.path): (section, operation)
    for section, operations in SECTIONS.items()
    for operation in operations
}

# A parameter means the same on every route that has it.
PARAMETERS = {
    "after": "Only lines with a higher `number`.",
    "board": "`bots` counts matches in which any seat was a bot's, and `players` the rest.",
    "cursor": "From an earlier answer: only what has changed since.",
    "day": "Of a co-operative game: list the teams that played this day's deal.",
    "event": "An event's slug.",
    "eyes": "Whose view: a seat's number, `spectator`, or `all` for everything shown.",
    "format": "A whole match on each line, or a CSV row for each seat.",
    "game": "A game's id.",
    "invitation": "From a private match's detail, for a reader who has no seat in it.",
    "league": "A league's slug.",
    "limit": "The most to give.",
    "match_id": "A match's id.",
    "n": "How many entries of the log have been played, from 0.",
    "name": "A player's name, in any case.",
    "number": "Its number, from 1.",
    "offset": "How many to skip. Following `next` sets it for you.",
    "other": "Another player's name.",
    "player": "Anyone who held a seat.",
    "provisional": "Include players whose rating or standing is still provisional.",
    "seat": "See it as this seat did, and not as a spectator.",
    "since": "Finished at or after this moment.",
    "slug": "The short name that it was founded with.",
    "status": "Only those with this status.",
    "until": "Finished before this moment.",
}
