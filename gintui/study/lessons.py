"""Three short lessons beyond the rules. A test checks that the coach agrees with each answer."""

from typing import NamedTuple

from gintui.engine.cards import parse_cards
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, say

AS_GOOD = 1.0
"""A move that loses less than this many points is right too."""


class Words(NamedTuple):
    """Cards are kept out of the text, so that they are drawn as cards in any language."""

    template: str
    cards: tuple[str, ...] = ()

    def phrase(self) -> Phrase:
        return say(_(self.template), **dict(zip("abc", map(parse_cards, self.cards), strict=False)))


class Step(NamedTuple):
    position: str
    tip: Words
    answer: str
    natural: str


class ShortLesson(NamedTuple):
    title: str
    text: tuple[Words, ...]
    steps: tuple[Step, ...]


_PICKUPS = ShortLesson(
    N_("Reading pickups"),
    (
        Words(
            N_(
                "A good player takes the upcard only to make a meld."
                " So each pickup shows you three cards, not one."
            )
        ),
        Words(
            N_("If they take {a}, they hold a set, as with {b}, or a run, as with {c}."),
            ("8H", "8S 8D", "9H TH"),
        ),
        Words(
            N_("Your own cards and the discards tell you which. If you can see two more eights, it is a run.")
        ),
        Words(
            N_(
                "Then keep the cards that would extend it."
                " They can still be laid off, and each may be the card for gin."
            )
        ),
    ),
    (
        Step(
            "hand AS 2S 3S JH JD JC 2C 4D TS 9C 8D; taken TH; theirs KS QC 9D; mine KD QH; stock 24",
            Words(
                N_("Master took {a}. Your {b} rules out two of its three runs. Which high card can go?"),
                ("TH", "JH"),
            ),
            "discard 9C",
            "discard TS",
        ),
        Step(
            "hand AD AC 2D 2C 5S 6S 7C TD JD QD KS; taken KH; theirs 6S 7H 6C 8D 9D TD JH;"
            " mine 9H 6H 8C 8S 9S TC;"
            " stock 20; first KH",
            Words(
                N_("Master took {a}, and later threw {b}. What does that say about your king?"), ("KH", "JH")
            ),
            "discard 7C",
            "discard KS",
        ),
        Step(
            "hand AC 2S 2H 2D 3S 4D 6D 7D TS TH TC; taken 7H JC; theirs KS 6H QS AH TH 5C;"
            " mine KC KH 9H 9S JC;"
            " stock 22; first 7H",
            Words(
                N_("Master took {a}, and then threw {b} and {c}. Even a low card may be the one to go."),
                ("7H", "6H", "AH"),
            ),
            "discard AC",
            "discard 7D",
        ),
    ),
)
_SAFE_DISCARDS = ShortLesson(
    N_("Safe discards"),
    (
        Words(
            N_(
                "Your highest loose card lowers your deadwood the most."
                " But a card that melds for them costs far more."
            )
        ),
        Words(
            N_(
                "What they throw, they are not collecting."
                " After their {a}, {b} is fairly safe, and so is {c}."
            ),
            ("9D", "9S", "TD"),
        ),
        Words(
            N_(
                "A card is dead if you can see enough of its rank and of its neighbours to rule out every"
                " set and run."
            )
        ),
        Words(N_("A rank that nobody has thrown grows more dangerous with each turn.")),
    ),
    (
        Step(
            "hand AD 2S 4C 5S 5D 5C 7C 9S 9D 9C KC; theirs 4C 7D; mine 6H 8H; stock 27; first 6D",
            Words(N_("Master threw {a}, and nobody has thrown a king. Find the safe card."), ("7D",)),
            "discard 7C",
            "discard KC",
        ),
        Step(
            "hand AD 5C 7S 8S 8H TH JS JH JD JC QH; theirs 6C 2C 3H 5H; mine QD KS 4D; stock 23; first 2H",
            Words(N_("Master threw {a} and {b}. Which of your cards do they make safe?"), ("6C", "5H")),
            "discard 5C",
            "discard 8H",
        ),
        Step(
            "hand AD 3D 4H 4D 4C 5H 5D 5C 7H 7C 8D; taken 9C; theirs 4C KD QH 3S 6S; mine QC KS JS 9C;"
            " stock 23;"
            " first 3C",
            Words(N_("One of your loose cards is dead. Look along its row and its column.")),
            "discard 3D",
            "discard 8D",
        ),
    ),
)
_KNOCKING = ShortLesson(
    N_("When to knock"),
    (
        Words(
            N_(
                "Early in a deal, knock as soon as you can."
                " Their deadwood is high, and falls with every turn."
            )
        ),
        Words(
            N_(
                "With three melds, count the live cards that give gin."
                " With four or more and many turns left, play on."
            )
        ),
        Words(
            N_(
                "Late in a deal they are low too."
                " A knock with more than a few points is then likely to be undercut."
            )
        ),
    ),
    (
        Step(
            "hand 4S 5S 6S 9H 9D 9C AD 2H 3C 3D KC; theirs KS QH; mine QD; stock 27",
            Words(N_("The deal has hardly begun, and you can knock with 9. Knock, or play on?")),
            "knock KC",
            "discard KC",
        ),
        Step(
            "hand 4S 5S 6S 8H 9H TH 3C 4C 5C AD KC; theirs KS QD JD 9D TC; mine QS KH JC 8D 9S; stock 19",
            Words(N_("You can knock with 1. How many live cards would give you gin?")),
            "discard KC",
            "knock KC",
        ),
        Step(
            "hand 4S 5S 6S 9H 9D 9C JD JH JS 8D KC; taken 4H 7C; theirs KS QD TC 8H 6D 3D 5D 2S;"
            " mine QS KH QC TH TS 7S 6H 8S; stock 9",
            Words(N_("You can knock with 8. But it is late, and Master is throwing low cards.")),
            "discard KC",
            "knock KC",
        ),
    ),
)
LESSONS = (_PICKUPS, _SAFE_DISCARDS, _KNOCKING)
