"""Entering a position, by picking its cards from the grid or typing them."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.geometry import Region

from gintui.engine.cards import DECK, HAND_SIZE, RANKS, SUITS, Card, normalize_word, without
from gintui.engine.errors import N_, GinError
from gintui.engine.position import FULL_STOCK
from gintui.engine.rules import Rules
from gintui.study.board.draft import Draft, Part
from gintui.study.notation import bare_cards, parse_position
from gintui.study.positions import Described, Recorded
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui import navigation
from gintui.ui.board.editor_page import editor_page, known_in_draft, part_name
from gintui.ui.board.memory import memory_of
from gintui.ui.cards.grid import LEGEND_BESIDE_FROM, CardGrid
from gintui.ui.cards.picker import TILE_LINES, CardPicker
from gintui.ui.drawing.blocks import Space, lay_out
from gintui.ui.drawing.panes import Placed
from gintui.ui.drawing.sizes import THUMB_ROWS, Shape
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.input.layouts import latin_key
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_view import PageView
from gintui.ui.toolkit.screen import BaseScreen

# 1 is the start of 10, and 0 its end.
_RANK_KEYS = {**{rank.lower(): index for index, rank in enumerate(RANKS)}, "1": 9, "0": 9}
_LEAST_PART_ROWS = 11
_TAB = replace(controls.NEXT_PART, bindings=controls.NEXT_PART.bindings[1:])


class EditorScreen(BaseScreen):
    KEY_SECTION = controls.EDITOR_KEYS
    TAKES_TEXT = True
    CONTROLS = (
        controls.NEXT_PART,
        controls.ON_THE_GRID,
        controls.SCROLL,
        controls.TOGGLE,
        controls.CONFIRM,
        controls.CLEAR,
    )

    def __init__(self, request: navigation.Editor) -> None:
        super().__init__()
        self._draft = Draft(request.start) if request.start else memory_of(self.app).draft
        self._accept, self._view = request.accept, PageView()
        self._part, self._cursor, self._digits = Part.HAND, DECK[0], ""
        self._has_help = False

    @property
    def rules(self) -> Rules:
        return self._draft.position.sheet.rules

    def heading(self) -> Heading:
        title = (Strong(_("Enter a position")),)
        return [(title, (_("or paste its line"),)), (title, ())]

    def footer_keys(self) -> Sequence[Control]:
        """No `q` here, as that is a queen."""
        last = (controls.CONFIRM.with_label(N_("Analyse")), controls.CLEAR, controls.HELP, controls.BACK)
        change = (controls.TOGGLE,) if self._part.holds_cards else (controls.SIDEWAYS,)
        if self.shape is Shape.TALL_PHONE:
            # A tap picks a card, and a thumb needs both ways through the parts.
            return (controls.NEXT_PART, *change[self._part.holds_cards :], *last)
        return (_TAB, *change, *last)

    def body(self, area: Region) -> list[Placed]:
        if self.shape is Shape.TALL_PHONE:
            return self._phone_body(area)
        is_tall = area.height >= 30
        grid = CardGrid(known_in_draft(self._draft), cursor=self._cursor, may_add_rows=is_tall)
        upper, lower = area.split_horizontal(12 if is_tall else 7 if area.height >= 20 else 5)
        lower = lower.split_horizontal(min(lower.height, 19))[0]
        width = min(area.width - (6 if area.width >= LEGEND_BESIDE_FROM else 2), 74)
        self._has_help = lower.height >= 14
        page = editor_page(self._draft, self._part, width, self.notice, has_help=self._has_help)
        paper = self._view.as_paper(page, lower, width, has_edges=self._has_help)
        return [*lay_out((Space(), grid, Space()), upper), paper]

    def _phone_body(self, area: Region) -> list[Placed]:
        tile_rows = min((area.height - _LEAST_PART_ROWS) // TILE_LINES, THUMB_ROWS)
        upper, lower = area.split_horizontal(TILE_LINES * tile_rows)
        self._has_help = lower.height >= 14
        page = editor_page(self._draft, self._part, area.width - 2, self.notice, has_help=self._has_help)
        picker = CardPicker(known_in_draft(self._draft), tile_rows)
        return [(upper, picker), self._view.as_paper(page, lower, area.width - 2)]

    @property
    def has_place_for_notice(self) -> bool:
        return self._has_help

    def on_screen_suspend(self) -> None:
        memory_of(self.app).draft = self._draft

    async def typed(self, key: str, text: str) -> bool:
        if not key:
            return self._paste(text)
        letter = latin_key(normalize_word(text))
        if key == "backspace":
            self._remove_the_last()
        elif not self._part.holds_cards:
            return self._type_digit(letter)
        elif letter in _RANK_KEYS:
            self._cursor = DECK[SUITS.index(self._cursor.suit) * len(RANKS) + _RANK_KEYS[letter]]
            self._digits = letter
        elif letter and letter.upper() in SUITS:
            await self.clicked(DECK[SUITS.index(letter.upper()) * len(RANKS) + self._cursor.rank - 1])
        else:
            # Between typed cards, a space or a comma only separates them.
            return bool(self._digits) and (key == "space" or text == ",")
        return True

    async def clicked(self, target: object) -> None:
        if isinstance(target, Card):
            self._cursor, self._part = target, self._part if self._part.holds_cards else Part.HAND
            self.action_pick_card()
        elif isinstance(target, Part):
            self._part, self._digits = target, ""
        elif isinstance(target, tuple):
            self._part, step = target
            self.action_sideways(step)

    def action_part(self, step: int) -> None:
        # It is seldom needed, and would catch the cards meant for the next part.
        parts = [
            part for part in self._draft.parts if step < 0 or part is self._part or part is not Part.TOOK
        ]
        self._part, self._digits = parts[(parts.index(self._part) + step) % len(parts)], ""

    def action_sideways(self, step: int) -> None:
        self._digits = ""
        if self._part.holds_cards:
            row = DECK.index(self._cursor) - self._cursor.rank + 1
            self._cursor = DECK[row + (self._cursor.rank - 1 + step) % len(RANKS)]
        else:
            self._draft = self._draft.stepped(self._part, step)

    def action_step(self, step: int) -> None:
        if self._part.holds_cards:
            self._cursor, self._digits = DECK[(DECK.index(self._cursor) + step * len(RANKS)) % len(DECK)], ""
        else:
            self.action_part(step)

    def action_pick_card(self) -> None:
        if self._part.holds_cards:
            before, card = self._draft, self._cursor
            self._take(before.toggled(self._part, card))
            left = (
                part
                for part in before.parts
                if part.holds_cards and card in without(before.cards(part), *self._draft.cards(part))
            )
            if part := next(left, None):
                self.show_message(
                    say(_("{card} is no longer in {part}."), card=card, part=part_name(before, part))
                )

    def action_clear(self) -> None:
        self._take(Draft(Described(self._draft.position.sheet, ())))
        self._part = Part.HAND

    def action_confirm(self) -> None:
        position = self._draft.position
        if len(position.hand) == HAND_SIZE and not position.upcard:
            self._part = Part.UPCARD
            raise GinError(N_("Pick the upcard. Or, to discard, add an eleventh card to the hand"))
        # Only at the first upcard does the dealer matter, and elsewhere it may no longer fit.
        self._submit(position if position.stock == FULL_STOCK else position._replace(is_dealer=None))

    def _submit(self, position: Described | Recorded) -> None:
        if self._accept:
            self._accept(position)
            self.close()
        else:
            self.app.open(navigation.Board(position))

    def _take(self, draft: Draft) -> None:
        self._draft, self._part = draft, self._part if self._part in draft.parts else Part.HAND

    def _paste(self, text: str) -> bool:
        """Bare cards go into the present part, and anything else is a whole position."""
        if self._part.holds_cards and (cards := bare_cards(text)):
            draft = self._draft
            for card in without(cards, *draft.cards(self._part)):
                draft = draft.toggled(self._part, card)
            self._take(draft)
        else:
            self._submit(parse_position(text))
        return True

    def _type_digit(self, letter: str) -> bool:
        if self._part is Part.RULES or not (letter.isascii() and letter.isdigit()):
            return False
        digits = self._digits + letter
        is_too_many = self._part is Part.STOCK and int(digits) > FULL_STOCK
        digits = letter if is_too_many or len(digits) > 4 else digits
        self._digits = ""
        self._draft, self._digits = self._draft.with_number(self._part, int(digits)), digits
        return True

    def _remove_the_last(self) -> None:
        if not self._part.holds_cards:
            if self._part is not Part.RULES:
                self._draft, self._digits = self._draft.with_number(self._part, None), ""
        elif cards := self._draft.cards(self._part):
            self._take(self._draft.toggled(self._part, self._cursor if self._cursor in cards else cards[-1]))
