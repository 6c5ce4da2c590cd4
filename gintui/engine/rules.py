"""The rule keys, their ranges and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from gintui.engine.errors import N_, RulesError, excerpt

# The last cards of the stock are never drawn.
DEAD_STOCK = 2
# Two players who only ever take the upcard would otherwise play for ever.
MAX_TAKES_IN_A_ROW = 50


@dataclass(frozen=True, slots=True)
class OrNone:
    """A number in this range, or null for a rule that is off."""

    numbers: range


Allowed: TypeAlias = range | OrNone | tuple[str, ...] | type[bool]
_BONUS, _BOXES = range(1001), range(11)

# Each key's standard value, and what else it may be.
RULE_KEYS: Mapping[str, tuple[object, Allowed]] = {
    "target": (100, range(1, 1001)),
    "knock_limit": (10, range(11)),
    "gin_bonus": (25, _BONUS),
    "undercut_bonus": (25, _BONUS),
    "undercut_on_tie": (True, bool),
    "big_gin_bonus": (None, OrNone(_BONUS)),
    "game_bonus": (100, _BONUS),
    "box_bonus": (25, _BONUS),
    "gin_boxes": (0, _BOXES),
    "undercut_boxes": (0, _BOXES),
    "shutout": ("game_bonus", ("game_bonus", "points", "none")),
    "next_dealer": ("loser", ("loser", "winner", "alternate")),
    "oklahoma": (False, bool),
    "ace_means_gin": (True, bool),
    "spades_double": (False, bool),
    "fiftieth_card": (False, bool),
    "hollywood": (False, bool),
    "open_discards": (False, bool),
    "eleven_card_deal": (False, bool),
    "layoff_on_gin": (False, bool),
}
# Programs written for the first release refuse these.
_LATER_KEYS = ("gin_boxes", "undercut_boxes", "eleven_card_deal", "layoff_on_gin")

# How each preset differs from the standard rules.
PRESETS: Mapping[str, Mapping[str, object]] = {
    "standard": {},
    "classic": {"gin_bonus": 20, "undercut_bonus": 10, "box_bonus": 20},
    "modern": {"big_gin_bonus": 31, "shutout": "points"},
    "oklahoma": {"oklahoma": True, "spades_double": True, "target": 150},
    "straight": {"knock_limit": 0},
    "hollywood": {"hollywood": True},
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
    big_gin_bonus: int | None
    game_bonus: int
    box_bonus: int
    gin_boxes: int
    undercut_boxes: int
    shutout: Literal["game_bonus", "points", "none"]
    next_dealer: Literal["loser", "winner", "alternate"]
    oklahoma: bool
    ace_means_gin: bool
    spades_double: bool
    fiftieth_card: bool
    hollywood: bool
    open_discards: bool
    eleven_card_deal: bool
    layoff_on_gin: bool

    def __init__(self, /, preset: str = "standard", **keys: object) -> None:
        _check("preset", preset, tuple(PRESETS))
        object.__setattr__(self, "preset", preset)
        standard = {key: value for key, (value, _) in RULE_KEYS.items()}
        for key, value in {**standard, **PRESETS[preset], **keys}.items():
            if key not in RULE_KEYS:
                raise RulesError(
                    N_('There is no rule "{key}": the rules are {known}'),
                    key=excerpt(key),
                    known=", ".join(RULE_KEYS),
                )
            _check(key, value, RULE_KEYS[key][1])
            object.__setattr__(self, key, value)


def rule_values(rules: Rules) -> dict[str, object]:
    return {key: getattr(rules, key) for key in RULE_KEYS}


def written_rules(rules: Rules) -> dict[str, object]:
    """For a save or a bot: the preset and every key, but a later key only if it is not standard."""
    values = rule_values(rules).items()
    keys = {key: value for key, value in values if key not in _LATER_KEYS or value != RULE_KEYS[key][0]}
    return {"preset": rules.preset, **keys}


def first_card_sets_terms(rules: Rules) -> bool:
    """Whether the knock limit or the doubling may differ from deal to deal."""
    return rules.oklahoma or rules.spades_double


def shows_bottom_card(rules: Rules) -> bool:
    """Whether the stock's bottom card sets the terms of a deal, for want of a first upcard."""
    return rules.eleven_card_deal and first_card_sets_terms(rules)


def big_gin_pays(rules: Rules) -> bool:
    """Whether Big Gin is allowed, and is worth at least as much as gin."""
    return rules.big_gin_bonus is not None and rules.big_gin_bonus >= rules.gin_bonus


def turns_up_a_card(rules: Rules) -> bool:
    return not rules.eleven_card_deal or shows_bottom_card(rules)


def house_rules(rules: Rules) -> dict[str, object]:
    """The keys in which these rules differ from their preset."""
    usual = rule_values(Rules(rules.preset))
    return {key: value for key, value in rule_values(rules).items() if value != usual[key]}


def _check(key: str, value: object, allowed: Allowed) -> None:
    if isinstance(allowed, OrNone):
        if value is not None:
            _check(key, value, allowed.numbers)
    elif isinstance(allowed, range):
        if type(value) is not int or value not in allowed:
            raise RulesError(
                N_("{key} must be a whole number from {low} to {high}, not {value}"),
                key=key,
                low=allowed[0],
                high=allowed[-1],
                value=_as_json(value),
            )
    elif isinstance(allowed, tuple):
        if value not in allowed:
            raise RulesError(
                N_("{key} must be one of {choices}, not {value}"),
                key=key,
                choices=", ".join(allowed),
                value=_as_json(value),
            )
    elif not isinstance(value, bool):
        raise RulesError(N_("{key} must be true or false, not {value}"), key=key, value=_as_json(value))


def _as_json(value: object) -> str:
    if isinstance(value, str):
        return f'"{excerpt(value)}"'
    return "null" if value is None else excerpt(value).lower()
