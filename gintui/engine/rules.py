"""The rule keys, their ranges and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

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

# How each preset differs from the standard rules.
PRESETS: Mapping[str, Mapping[str, object]] = {
    "standard": {},
    "classic": {"gin_bonus": 20, "undercut_bonus": 10, "box_bonus": 20},
    "straight": {"knock_limit": 0},
    "eaai": {"next_dealer": "alternate", "game_bonus": 0, "box_bonus": 0, "shutout": "none"},
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules of one match. Make them with `Rules.of`; `preset` only records where they started."""

    preset: str = "standard"
    target: int = 100
    knock_limit: int = 10
    gin_bonus: int = 25
    undercut_bonus: int = 25
    undercut_on_tie: bool = True
    game_bonus: int = 100
    box_bonus: int = 25
    shutout: Literal["game_bonus", "points", "none"] = "game_bonus"
    next_dealer: Literal["loser", "winner", "alternate"] = "loser"

    def __post_init__(self) -> None:
        _check("preset", self.preset, tuple(PRESETS))
        for key, allowed in RULE_KEYS.items():
            _check(key, getattr(self, key), allowed)

    @classmethod
    def of(cls, /, preset: str = "standard", **keys: object) -> "Rules":
        """A preset, with any keys overridden."""
        _check("preset", preset, tuple(PRESETS))
        if unknown := [key for key in keys if key not in RULE_KEYS]:
            raise RulesError(
                N_('There is no rule "{key}": the rules are {known}'),
                key=excerpt(unknown[0]),
                known=", ".join(RULE_KEYS),
            )
        values: dict[str, Any] = {**PRESETS[preset], **keys}
        return cls(preset=preset, **values)


def rule_values(rules: Rules) -> dict[str, object]:
    return {key: getattr(rules, key) for key in RULE_KEYS}


def house_rules(rules: Rules) -> dict[str, object]:
    """The keys in which these rules differ from their preset."""
    usual = rule_values(Rules.of(rules.preset))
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
