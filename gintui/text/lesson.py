"""The tutor's message for each step of the lesson. Each must fit four lines of the smallest screen."""

from gintui.engine.cards import parse_cards
from gintui.text.i18n import N_, _
from gintui.text.phrases import Key, Phrase, Strong, say

_ADVICE = {
    "melds": (
        N_(
            "The aim is melds: sets like {a}, or runs in a row in one suit. {b} makes a run with"
            " {c}: press {take} to take it."
        ),
        ("7S 7H 7C", "6D", "4D 5D"),
    ),
    "deadwood": (
        N_(
            "Cards in no meld are deadwood, and cost their number; pictures cost 10. Choose {a}"
            " with {right} or a click, and discard it with {enter}."
        ),
        ("KH",),
    ),
    "draw": (
        N_(
            "The upcard is no use to you. Press {draw} to draw from the stock: {a} would"
            " make a run of your {b}."
        ),
        ("3C", "AC 2C"),
    ),
    "useless": (N_("No luck. The new card is chosen already, so {enter} throws it away."), ()),
    "draw_again": (N_("Every turn is a draw, then a discard. Press {draw} again."), ()),
    "knock": (
        N_(
            "A third meld! With 10 or less deadwood you may knock to end the deal. Press"
            " {knock}, then {enter} to show your melds."
        ),
        (),
    ),
    "showdown": (
        N_(
            "The tutor laid {a} off on your melds. You still had less deadwood, so you score"
            " the difference. {enter} deals again."
        ),
        ("7D",),
    ),
    "pass": (
        N_("The first upcard may be refused. {a} fits nothing of yours, so press {pass} to pass."),
        ("KS",),
    ),
    "lay_off": (
        N_(
            "Now you defend. {a} fit the tutor's melds: choose each, and press {up} to lay"
            " it off. Then {enter}."
        ),
        ("8H 9D",),
    ),
    "undercut": (
        N_(
            "You had less deadwood than the knocker: an undercut, worth 25 more. Gin, a"
            " knock with none, also earns 25. Now you can play!"
        ),
        (),
    ),
    "watch": (N_("Watch the tutor's turn."), ()),
}


def advice(step: str) -> Phrase:
    template, cards = _ADVICE[step]
    keys = {name: Key(name) for name in ("take", "draw", "pass", "knock", "right")}
    named = dict(zip("abc", map(parse_cards, cards), strict=False))
    return say(_(template), **keys, **named, enter=Strong("Enter"), up=Key("up"))
