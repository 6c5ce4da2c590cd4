"""The rule keys, their ranges and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from gintui.engine.errors import N_, RulesError, excerpt

_BONUS = range(1001)

# What each key may be.
RULE_KEYS: Mapping[str, range | tuple[str, ...] | type[bool]] = {
    "target": range(1, 1001),
    "knock_limit": range(11),
    "gin_bonus": _BONUS,
    "undercut_bonus": _BONUS,
    "undercut_on_tie": bool,
    "game_bonus": _BONUS,
    "box_bonus": _BONUS,
    "shutout": ("game_bonus", "points", "none"),
    "next_dealer": ("loser", "winner", "alternate"),
}

_STANDARD: Mapping[str, object] = {
    "target": 100,
    "knock_limit": 10,
    "gin_bonus": 25,
    "undercut_bonus": 25,
    "undercut_on_tie": True,
    "game_bonus": 100,
    "box_bonus": 25,
    "shutout": "game_bonus",
    "next_dealer": "loser",
}

# How each preset differs from the standard rules.
PRESETS: Mapping[str, Mapping[str, object]] = {
    "standard": {},
    "classic": {"gin_bonus": 20, "undercut_bonus": 10, "box_bonus": 20},
    "straight": {"knock_limit": 0},
    "eaai": {"next_dealer": "alternate", "game_bonus": 0, "box_bonus": 0, "shutout": "none"},
}


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """The rules of one match: a preset, with any keys overridden."""

    preset: str
    target: int
    knock_limit: int
    gin_bonus: int
    undercut_bonus: int
    undercut_on_tie: bool
    game_bonus: int
    box_bonus: int
    shutout: Literal["game_bonus", "points", "none"]
    next_dealer: Literal["loser", "winner", "alternate"]

    def __init__(self, /, preset: str = "standard", **keys: object) -> None:
        _check("preset", preset, tuple(PRESETS))
        object.__setattr__(self, "preset", preset)
        for key, value in {**_STANDARD, **PRESETS[preset], **keys}.items():
            if key not in RULE_KEYS:
                raise RulesError(
                    N_('There is no rule "{key}": the rules are {known}'),
                    key=excerpt(key),
                    known=", ".join(RULE_KEYS),
                )
            _check(key, value, RULE_KEYS[key])
            object.__setattr__(self, key, value)


def rule_values(rules: Rules) -> dict[str, object]:
    return {key: getattr(rules, key) for key in RULE_KEYS}


def house_rules(rules: Rules) -> dict[str, object]:
    """The keys in which these rules differ from their preset."""
    usual = rule_values(Rules(rules.preset))
    return {key: value for key, value in rule_values(rules).items() if value != usual[key]}


def _check(key: str, value: object, allowed: range | tuple[str, ...] | type[bool]) -> None:
    if isinstance(allowed, range):
        if type(value) is not int or value not in allowed:
            raise RulesError(
                N_("{key} must be a whole number from {low} to {high}, not {value}"),
                key=key,
                low=allowed[0],
                high=allowed[-1],
                value=_as_written(value),
            )
    elif isinstance(allowed, tuple):
        if value not in allowed:
            raise RulesError(
                N_("{key} must be one of {choices}, not {value}"),
                key=key,
                choices=", ".join(allowed),
                value=_as_written(value),
            )
    elif not isinstance(value, bool):
        raise RulesError(N_("{key} must be true or false, not {value}"), key=key, value=_as_written(value))


def _as_written(value: object) -> str:
    if isinstance(value, str):
        return f'"{excerpt(value)}"'
    return "null" if value is None else excerpt(value).lower()
