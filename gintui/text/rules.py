"""The rules of a particular match, in a player's words."""

from gintui.engine.cards import parse_cards
from gintui.engine.deal import DEAD_STOCK, MAX_TAKES_IN_A_ROW
from gintui.engine.rules import Rules, house_rules, rule_values
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, say

_PRESETS = {
    "standard": (N_("Standard"), N_("Knock with 10 or less. Gin and an undercut earn 25.")),
    "classic": (N_("Classic"), N_("The older scoring: gin 20, undercut 10, boxes 20.")),
    "straight": (N_("Straight"), N_("No knocking with deadwood: only gin wins a deal.")),
    "eaai": (N_("EAAI"), N_("As bots compete: the deal alternates, no closing bonuses.")),
}
_NEXT_DEALER = {
    "loser": N_("The loser of a deal deals the next."),
    "winner": N_("The winner of a deal deals the next."),
    "alternate": N_("The players take turns to deal."),
}
_SHUTOUT = {
    "game_bonus": N_("If the loser won no deal, the game bonus is doubled."),
    "points": N_("If the loser won no deal, the winner's deal points are doubled."),
}


def preset_name(preset: str) -> str:
    return _(_PRESETS[preset][0])


def preset_summary(preset: str) -> str:
    return _(_PRESETS[preset][1])


def rules_label(rules: Rules) -> str:
    """The preset, and any keys that were changed: "Standard (target=50)"."""
    changes = ", ".join(f"{key}={str(value).lower()}" for key, value in house_rules(rules).items())
    return f"{preset_name(rules.preset)} ({changes})" if changes else preset_name(rules.preset)


def rules_explained(rules: Rules) -> list[tuple[str, Phrase]]:
    """Headed paragraphs that teach these rules."""
    values = rule_values(rules) | {
        "a_set": parse_cards("7S 7H 7C"),
        "a_run": parse_cards("4D 5D 6D"),
        "dead_stock": DEAD_STOCK,
        "takes": MAX_TAKES_IN_A_ROW,
    }
    sections = {
        _("The aim"): [
            _("Form your ten cards into melds. A set is three or four of a rank, like {a_set}."),
            _("A run is three or more in a row in one suit, like {a_run}. Aces are low."),
            _("Cards in no meld are deadwood: an ace counts 1, a picture 10, the rest their number."),
        ],
        _("A turn"): [
            _("Draw from the stock or take the upcard, then discard. You may not discard the card you"
              " just took, or look under the upcard."),
            _("A deal begins with the upcard on offer to the non-dealer, then to the dealer. If both"
              " pass, the non-dealer draws from the stock."),
        ],
        **(_knocking(rules) if rules.knock_limit else _straight_gin()),
        _("A drawn deal"): [
            _("Nobody scores if the stock runs down to {dead_stock} cards without a knock, or if the"
              " upcard is taken {takes} times in a row. The same player deals again."),
        ],
        _("The match"): _the_match(rules),
    }  # fmt: skip
    return [(heading, say(" ".join(sentences), **values)) for heading, sentences in sections.items()]


def _knocking(rules: Rules) -> dict[str, list[str]]:
    undercut = (
        _("A defender with the same or less undercuts, and scores the difference plus {undercut_bonus}.")
        if rules.undercut_on_tie
        else _(
            "A defender with less undercuts, and scores the difference plus {undercut_bonus}."
            " A tie is the knocker's deal, for no points."
        )
    )
    return {
        _("Knocking"): [
            _("When your discard leaves {knock_limit} or less deadwood, you may knock and show your hand."),
            _("Your opponent shows melds too, and may lay off cards by adding them to your melds."),
            _("Knocking with no deadwood is gin, and nothing can be laid off against it."),
        ],
        _("Scoring a deal"): [
            _("A knocker with less deadwood scores the difference."),
            undercut,
            _("Gin scores the defender's deadwood plus {gin_bonus}, and is never undercut."),
        ],
    }


def _straight_gin() -> dict[str, list[str]]:
    return {
        _("Gin"): [
            _("In this match you may knock only with gin: a discard that leaves no deadwood."),
            _("Gin scores the defender's deadwood plus {gin_bonus}. Nothing can be laid off against it."),
        ]
    }


def _the_match(rules: Rules) -> list[str]:
    sentences = [
        _("The higher cut deals first."),
        _(_NEXT_DEALER[rules.next_dealer]),
        _("The first to reach {target} points wins."),
    ]
    if rules.game_bonus:
        sentences.append(_("The winner then adds a game bonus of {game_bonus}."))
    if rules.shutout == "points" or (rules.shutout == "game_bonus" and rules.game_bonus):
        sentences.append(_(_SHUTOUT[rules.shutout]))
    if rules.box_bonus:
        sentences.append(_("Each player adds a box of {box_bonus} for every deal won."))
    return sentences
