"""The help screen's explanation of the rules of one match."""

from gintui.engine.cards import parse_cards
from gintui.engine.rules import DEAD_STOCK, MAX_TAKES_IN_A_ROW, Rules
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, join_sentences, say
from gintui.text.rule_names import key_effect


def rules_explained(rules: Rules) -> list[tuple[str, Phrase]]:
    """A heading and a paragraph for each section."""
    values = {
        "a_set": parse_cards("7S 7H 7C"),
        "a_run": parse_cards("4D 5D 6D"),
        "dead_stock": DEAD_STOCK,
        "takes": MAX_TAKES_IN_A_ROW,
    }
    sections = {
        _("The aim"): _the_aim(),
        _("A turn"): _a_turn(rules),
        _("Knocking"): _knocking(rules),
        _("Scoring a deal"): _scoring(rules),
        _("A drawn deal"): _a_drawn_deal(rules),
        _("The match"): _the_match(rules),
    }
    return [(heading, say(join_sentences(*sentences), **values)) for heading, sentences in sections.items()]


def _effects(rules: Rules, **applies: object) -> list[str]:
    return [key_effect(rules, key) for key, applicable in applies.items() if applicable]


def _only_gin(rules: Rules) -> bool:
    return not rules.oklahoma and rules.knock_limit == 0


def _the_aim() -> list[str]:
    return [
        _("Form your ten cards into melds. A set is three or four of a rank, like {a_set}."),
        _("A run is three or more in a row in one suit, like {a_run}. Aces are low."),
        _("Cards in no meld are deadwood: an ace counts 1, a picture 10, the rest their number."),
    ]


def _a_turn(rules: Rules) -> list[str]:
    return [
        _("Draw from the stock or take the upcard, then discard any card but the one you took."),
        key_effect(rules, "open_discards"),
        key_effect(rules, "eleven_card_deal"),
        *([] if rules.eleven_card_deal else [_("If both pass, the non-dealer draws from the stock.")]),
    ]


def _knocking(rules: Rules) -> list[str]:
    laying_off = _("Your opponent shows melds too, and may lay off cards by adding them to your melds.")
    return [
        _("A knock ends the deal: you discard face down and show your hand."),
        *_effects(
            rules, knock_limit=not rules.oklahoma, oklahoma=rules.oklahoma, ace_means_gin=rules.oklahoma
        ),
        *([] if _only_gin(rules) and not rules.layoff_on_gin else [laying_off]),
        key_effect(rules, "layoff_on_gin"),
    ]


def _scoring(rules: Rules) -> list[str]:
    knocks = not _only_gin(rules)
    return [
        *([_("A knocker with less deadwood scores the difference.")] if knocks else []),
        *_effects(rules, undercut_bonus=knocks, undercut_on_tie=knocks, gin_bonus=True),
        *_effects(rules, big_gin_bonus=rules.big_gin_bonus is not None, spades_double=rules.spades_double),
    ]


def _a_drawn_deal(rules: Rules) -> list[str]:
    return [
        _("Nobody scores if the stock runs down to {dead_stock} cards without a knock."),
        *_effects(rules, fiftieth_card=rules.fiftieth_card),
        _("Taking the upcard {takes} times in a row draws the deal too. The same player deals again."),
    ]


def _the_match(rules: Rules) -> list[str]:
    shutout = rules.shutout == "points" or (rules.shutout == "game_bonus" and rules.game_bonus)
    hollywood = _("Each game has its own winner and bonuses, and the higher sum of all three wins the match.")
    return [
        _("The higher cut deals first."),
        *_effects(rules, next_dealer=True, target=True, game_bonus=rules.game_bonus, shutout=shutout),
        *_effects(rules, box_bonus=rules.box_bonus, gin_boxes=rules.box_bonus * rules.gin_boxes),
        *_effects(rules, undercut_boxes=rules.box_bonus * rules.undercut_boxes, hollywood=rules.hollywood),
        *([hollywood] if rules.hollywood else []),
    ]
