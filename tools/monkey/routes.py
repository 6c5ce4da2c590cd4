"""Ways to the screens which random input seldom finds. A step is an action to click, or a row to choose."""

_ROUTES = (
    ("settings", "keys"),
    ("settings", "devices"),
    ("new_match", "edit_house_rules"),
    *(("lobby", row, "confirm") for row in range(8)),
    *(("lobby", 3, *rest) for rest in ((0,), (0, "confirm"), (1,), (1, "confirm"))),
    ("lobby", 5),
    *(("lobby", 4, 0, row) for row in range(3)),
    ("invitation", "confirm"),
    ("study", "daily", 4),
    ("study", "progress", 1),
    ("matches", "confirm", "export"),
    ("matches", "confirm", "review", "try_again"),
    ("matches", "confirm", "review", "deep"),
    ("matches", "confirm", "replay", "next_mistake"),
    ("statistics", "review"),
    ("discards",),
    ("matches", "confirm", "replay", "analyse", "more", "variations"),
    ("matches", "confirm", "replay", "analyse", "more", "copy"),
    ("matches", "confirm", "replay", "analyse", "more", "deep"),
    ("matches", "confirm", "replay", "practise"),
    *(("study", entry) for entry in ("board", "open_drills", "finder")),
    *(("study", entry, "confirm") for entry in ("daily", "puzzles", "progress")),
    ("study", "lessons", "confirm", "confirm"),
)


def random_route(chance, seen):
    """The actions to click in turn, of which the first is on the screen now; none if there is no such way."""
    return chance.choice([way for way in _ROUTES if way[0] in seen.actions] or [()])
