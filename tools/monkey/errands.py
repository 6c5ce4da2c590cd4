"""The ways to the screens that chance alone seldom finds."""

_WAYS = (
    ("settings", "keys"),
    ("settings", "ssh_keys"),
    ("new_match", "edit_house_rules"),
    ("lobby", "confirm"),
    ("matches", "confirm", "export"),
    ("matches", "confirm", "review", "try_again"),
    ("matches", "confirm", "replay", "next_mistake"),
    ("statistics", "review"),
    ("discards",),
)


def some_errand(chance, sight):
    """The actions to click in turn, of which the first is on the screen now; none if there is no such way."""
    return chance.choice([way for way in _WAYS if way[0] in sight.actions] or [()])
