"""The names and descriptions of presets and rule keys."""

from collections.abc import Mapping

from gintui.engine.rules import Rules, house_rules, rule_values, shows_bottom_card
from gintui.text.i18n import N_, _

_PRESETS = {
    "standard": (N_("Standard"), N_("Knock with 10 or less. Gin and an undercut earn 25.")),
    "classic": (N_("Classic"), N_("The older scoring: gin 20, undercut 10, boxes 20.")),
    "modern": (N_("Modern"), N_("Big Gin earns 31, and a shutout doubles your points.")),
    "oklahoma": (N_("Oklahoma"), N_("The first upcard sets the limit, and spades double. To 150.")),
    "straight": (N_("Straight"), N_("No knocking with deadwood: only gin wins a deal.")),
    "hollywood": (N_("Hollywood"), N_("Three games at once on one score sheet.")),
    "eaai": (N_("EAAI"), N_("As bots compete: the deal alternates, no closing bonuses.")),
}

_ANY = object()
# For each key, its name and what each of its values means. _ANY stands for the values not listed.
_KEYS: Mapping[str, tuple[str, Mapping[object, str]]] = {
    "target": (N_("Target"), {_ANY: N_("The first to reach {target} wins.")}),
    "knock_limit": (
        N_("Knock limit"),
        {
            0: N_("You may knock only with gin."),
            _ANY: N_("When your discard leaves {knock_limit} or less deadwood, you may knock."),
        },
    ),
    "gin_bonus": (
        N_("Gin bonus"),
        {_ANY: N_("Gin scores the defender's deadwood plus {gin_bonus}, and is never undercut.")},
    ),
    "undercut_bonus": (
        N_("Undercut bonus"),
        {
            _ANY: N_(
                "A defender with less deadwood undercuts, and scores the difference plus {undercut_bonus}."
            )
        },
    ),
    "undercut_on_tie": (
        N_("Undercut on a tie"),
        {
            True: N_("Equal deadwood is an undercut too."),
            False: N_("Equal deadwood is the knocker's deal, for no points."),
        },
    ),
    "big_gin_bonus": (
        N_("Big Gin bonus"),
        {
            None: N_("There is no Big Gin: every knock ends with a discard."),
            _ANY: N_(
                "Eleven melded cards, shown with no discard, are Big Gin: its bonus is {big_gin_bonus}."
            ),
        },
    ),
    "game_bonus": (
        N_("Game bonus"),
        {0: N_("There is no game bonus."), _ANY: N_("The winner then adds a game bonus of {game_bonus}.")},
    ),
    "box_bonus": (
        N_("Box bonus"),
        {0: N_("There are no boxes."), _ANY: N_("Each player adds a box of {box_bonus} for every deal won.")},
    ),
    "gin_boxes": (
        N_("Gin boxes"),
        {0: N_("Gin earns no extra box."), _ANY: N_("Extra boxes for each gin: {gin_boxes}.")},
    ),
    "undercut_boxes": (
        N_("Undercut boxes"),
        {
            0: N_("An undercut earns no extra box."),
            _ANY: N_("Extra boxes for each undercut: {undercut_boxes}."),
        },
    ),
    "shutout": (
        N_("A shutout doubles"),
        {
            "game_bonus": N_("If the loser won no deal, the game bonus is doubled."),
            "points": N_("If the loser won no deal, the winner's deal points are doubled."),
            "none": N_("A shutout earns nothing more."),
        },
    ),
    "next_dealer": (
        N_("Next dealer"),
        {
            "loser": N_("The loser of a deal deals the next."),
            "winner": N_("The winner of a deal deals the next."),
            "alternate": N_("The players take turns to deal."),
        },
    ),
    "oklahoma": (
        N_("Upcard sets the limit"),
        {
            True: N_("The first upcard's value is the most deadwood that you may knock with in that deal."),
            False: N_("The knock limit is the same in every deal."),
        },
    ),
    "ace_means_gin": (
        N_("An ace means gin"),
        {
            True: N_("If the card that sets the limit is an ace, only gin will do."),
            False: N_("If the card that sets the limit is an ace, you may knock with 1."),
        },
    ),
    "spades_double": (
        N_("Spades double"),
        {
            True: N_("A spade as the first upcard doubles the deal's points, its bonus included."),
            False: N_("The suit of the first upcard changes nothing."),
        },
    ),
    "fiftieth_card": (
        N_("The fiftieth card"),
        {
            True: N_("When the stock runs down, the last discard may be taken, but only to knock."),
            False: N_("When the stock runs down, the last discard ends the deal."),
        },
    ),
    "hollywood": (
        N_("Hollywood"),
        {
            True: N_(
                "Three games run at once. Your first won deal counts in the first, your second in two,"
                " and the rest in all that are open."
            ),
            False: N_("The match is a single game."),
        },
    ),
    "open_discards": (
        N_("Open discards"),
        {
            True: N_("Both players may look through the discard pile."),
            False: N_("Nobody may look under the upcard."),
        },
    ),
    "eleven_card_deal": (
        N_("Eleven-card deal"),
        {
            True: N_("The non-dealer is dealt eleven cards, and begins by discarding or knocking."),
            False: N_("A deal begins with the upcard on offer to the non-dealer, then to the dealer."),
        },
    ),
    "layoff_on_gin": (
        N_("Lay off against gin"),
        {
            True: N_("Knocking with no deadwood is gin, and cards can be laid off against it too."),
            False: N_("Knocking with no deadwood is gin, and nothing can be laid off against it."),
        },
    ),
}
_WITH_A_BOTTOM_CARD = {
    "oklahoma": N_(
        "The stock's bottom card is shown: its value is the most deadwood that you may knock with."
    ),
    "spades_double": N_("A spade at the bottom of the stock doubles the deal's points, its bonus included."),
}
_VALUE_NAMES = {
    "game_bonus": N_("game bonus"),
    "points": N_("deal points"),
    "none": N_("nothing"),
    "loser": N_("loser"),
    "winner": N_("winner"),
    "alternate": N_("in turn"),
}


def preset_name(preset: str) -> str:
    return _(_PRESETS[preset][0])


def preset_label(rules: Rules) -> str:
    """With a star if any key was changed."""
    return preset_name(rules.preset) + "*" * bool(house_rules(rules))


def preset_summary(preset: str) -> str:
    return _(_PRESETS[preset][1])


def key_name(key: str) -> str:
    return _(_KEYS[key][0])


def value_name(value: object) -> str:
    if isinstance(value, str):
        return _(_VALUE_NAMES[value])
    if value is None or isinstance(value, bool):
        return _("yes") if value else _("no")
    return str(value)


def key_effect(rules: Rules, key: str) -> str:
    """What this key does in these rules, as a sentence."""
    if key == "knock_limit" and rules.oklahoma:
        return _("Not used while the upcard sets the limit.")
    if key in _WITH_A_BOTTOM_CARD and getattr(rules, key) and shows_bottom_card(rules):
        return _(_WITH_A_BOTTOM_CARD[key])
    meanings = _KEYS[key][1]
    return _(meanings.get(getattr(rules, key)) or meanings[_ANY]).format(**rule_values(rules))


def rules_label(rules: Rules) -> str:
    """The preset, and any keys that were changed: "Standard (Target: 50)"."""
    changes = ", ".join(f"{key_name(key)}: {value_name(value)}" for key, value in house_rules(rules).items())
    return f"{preset_name(rules.preset)} ({changes})" if changes else preset_name(rules.preset)


def deal_terms(knock_limit: int, doubled: bool, brief: bool = False) -> str:
    """The limit and any doubling in force for one deal."""
    template = _("knock {limit}") if brief else _("knock with {limit}")
    limit = template.format(limit=knock_limit) if knock_limit else _("gin only")
    doubling = "×2" if brief else _("spades ×2")
    return f"{limit} · {doubling}" if doubled else limit
