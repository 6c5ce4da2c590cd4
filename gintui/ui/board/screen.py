"""The analysis board: every move of a position, and the lines that follow from them."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace
from textual.geometry import Region

from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.match import positions
from gintui.engine.moves import Verb
from gintui.engine.rules import Rules
from gintui.storage.summaries import finished_deals
from gintui.study.board.rollout import BoardRollout
from gintui.study.board.variations import Node, decision_after, line_played, node_of_position
from gintui.study.notation import spell_position
from gintui.study.positions import Described, Recorded
from gintui.study.stored import Bookmark, StudyFiles
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.text.rule_names import deal_terms
from gintui.ui import navigation
from gintui.ui.board.lines_screen import LinesScreen
from gintui.ui.board.memory import memory_of
from gintui.ui.board.moves import Moves
from gintui.ui.board.rollouts import Rollouts
from gintui.ui.board.scene import board_panes
from gintui.ui.common.copied_screen import CopiedScreen
from gintui.ui.common.heading import score_forms
from gintui.ui.common.names import short_names
from gintui.ui.common.pasted import board_for
from gintui.ui.common.rollouts import progress_forms
from gintui.ui.common.study_files import read_entries
from gintui.ui.drawing.panes import Placed
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import ask_text, show_menu
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command
from gintui.ui.toolkit.page_view import PageView
from gintui.ui.toolkit.screen import BaseScreen


class BoardScreen(BaseScreen):
    KEY_SECTION = controls.BOARD_KEYS
    CONTROLS = (*controls.ON_THE_BOARD, controls.PAGE)

    def __init__(self, request: navigation.Board) -> None:
        super().__init__()
        self._rollouts, self._table_view = Rollouts(self), PageView()
        self._records = StudyFiles(self.app.library.study).bookmarks
        self._bookmarks = read_entries(self, self._records)
        self._removed: dict[str, Bookmark] = {}
        """So that marking a position again restores its name."""
        self._begin(request.start)

    @property
    def rules(self) -> Rules:
        return self._node.view.rules

    @property
    def _line(self) -> str:
        return spell_position(self._deciding().position)

    @property
    def _is_bookmarked(self) -> bool:
        return bool(self._bookmarks and self._node.view.decision) and self._line in self._bookmarks

    def on_mount(self) -> None:
        self._study_in_background()

    def heading(self) -> Heading:
        view, title = self._node.view, Strong(_("Analysis"))
        is_guess = bool(self._node.as_typed and not self._node.as_typed.stock)
        stock = _("stock {count}").format(count=f"{'~' * is_guess}{view.stock_count}")
        terms, brief = (f" · {deal_terms(view.knock_limit, view.doubled, brief)}" for brief in (False, True))
        marked = (" · ", Strong(_("bookmarked"))) * self._is_bookmarked
        rights = score_forms(view, self._names, in_seat_order=False, knows_dealer=not self._node.is_typed)
        if rollout := self._rollouts.running:
            rights = progress_forms(rollout.done, has_begun=bool(rollout.rolled))
        lefts = ((title, " · ", stock, terms, *marked), (title, " · ", stock, brief), (stock, brief))
        return [(left, right) for left in lefts for right in rights]

    def footer_keys(self) -> Sequence[Control]:
        last = (controls.VARIATIONS, controls.MORE, controls.HELP, controls.BACK, controls.QUIT)
        if not self._node.view.decision:
            return (replace(controls.ALONG_THE_LINE, drop_priority=0), *last)
        deep = controls.ROLL_OUT.with_label(N_("Stop")) if self._rollouts.running else controls.ROLL_OUT
        bookmark = controls.BOOKMARK.with_label(N_("Unmark")) if self._is_bookmarked else controls.BOOKMARK
        moves = (controls.CANDIDATE, controls.PLAY, controls.ALONG_THE_LINE)
        return (*moves, deep, controls.EDIT, controls.COPY, bookmark, *last)

    def body(self, area: Region) -> list[Placed]:
        moves = self._moves
        return board_panes(
            self._node, self._names, moves.chosen_card, moves.page, self._table_view, area, self.shape
        )

    async def typed(self, key: str, text: str) -> bool:
        if not key:
            self._open(board_for(text).start)
        return not key

    async def clicked(self, target: object) -> None:
        if self._moves.click(target):
            await self.action_confirm()

    def wheel(self, step: int) -> None:
        self.action_step(step)

    def action_step(self, step: int) -> None:
        self._moves.step(step)

    def action_page(self, step: int) -> None:
        self._moves.step(step * self._table_view.body_rows)

    async def action_confirm(self) -> None:
        self.app.guard.check_go_on()
        node = await self._studied()
        await self._go(await asyncio.to_thread(node.play, self._moves.chosen))

    async def action_draw(self) -> None:
        await self._play_named(Verb.DRAW)

    async def action_take(self) -> None:
        await self._play_named(Verb.TAKE)

    async def action_pass(self) -> None:
        await self._play_named(Verb.PASS)

    async def action_knock(self) -> None:
        await self._play_named(Verb.KNOCK)

    async def action_move(self, step: int) -> None:
        node = self._node.following if step > 0 else self._node.parent
        if not node:
            raise GinError(N_("The line ends here") if step > 0 else N_("The line begins here"))
        await self._go(node)

    async def action_go_to(self, index: int) -> None:
        await self._go(self._node.path()[index])

    def action_variations(self) -> None:
        self.app.push_screen(LinesScreen(self._node, self._go))

    async def action_deep(self) -> None:
        if self._rollouts.running:
            self._rollouts.stop()
            return
        node = await self._studied()
        assert node.evaluation
        rollout, chosen = node.rollout, self._moves.chosen
        if not (rollout and chosen in rollout.moves):
            rollout = BoardRollout(node.evaluation, chosen, rollout.moves if rollout else ())
        elif rollout.done == 1:
            raise GinError(N_("That move is rolled out. Choose another to add it"))
        self._rollouts.start(rollout)
        node.rollout = rollout

    def action_edit(self) -> None:
        before_a_knock = [each for each in self._node.path() if each.view.decision and not each.view.knock]
        if not before_a_knock:
            self.app.open(navigation.Editor(None, self._open))
            return
        node = before_a_knock[-1]
        start = node.position if isinstance(node.position, Described) else Described.of(node.view)
        self.app.open(navigation.Editor(node.as_typed or start, self._open))

    def action_copy(self) -> None:
        self.app.push_screen(CopiedScreen(self._line))

    async def action_bookmark(self) -> None:
        line, node = self._line, self._node
        bookmark = Bookmark(
            datetime.now(UTC), deal=self._deal if node.was_played else None, seat=node.view.seat
        )
        if self._is_bookmarked:
            self._removed[line] = self._bookmarks[line]
        change = {line: None if self._is_bookmarked else self._removed.get(line, bookmark)}
        await asyncio.to_thread(self._records.change, change)
        self._bookmarks = self._records.read()
        added = _("Bookmarked. Open or rename it in Study, Find a deal.")
        self.show_message((added if self._is_bookmarked else _("The bookmark is removed."),))

    def action_more(self) -> None:
        can_move = bool(self._node.view.decision)

        def entry(label: str, control: Control) -> Entry[Command]:
            (binding,) = control.bindings
            return Entry(label, partial(self.perform, binding.action), (self.app.look.key_of(binding),))

        deep = _("Stop the rollout") if self._rollouts.running else _("Roll out")
        bookmark = _("Remove the bookmark") if self._is_bookmarked else _("Bookmark")
        entries = [
            *[entry(deep, controls.ROLL_OUT)] * can_move,
            entry(_("Lines tried"), controls.VARIATIONS),
            entry(_("Edit the position"), controls.EDIT),
            Entry(_("Type or paste a position"), self._ask_for_a_line),
            *[entry(_("Copy the position"), controls.COPY), entry(bookmark, controls.BOOKMARK)] * can_move,
            entry(_("Help"), controls.HELP),
        ]
        show_menu(self, _("Analysis"), entries)

    def _ask_for_a_line(self) -> None:
        async def accept(line: str) -> None:
            self._open(board_for(line).start)

        note = ("hand AS AH AD 7S 7H 7C 2C 3C 5S 6H QC; taken QD; stock 12",)
        ask_text(self, _("Type or paste a position"), note, accept)

    def _begin(self, start: navigation.InDeal | Described | Recorded) -> None:
        """Raises a `GinError`, and changes nothing, if the position is impossible."""
        self._deal: int | None
        memory = memory_of(self.app)
        if isinstance(start, navigation.InDeal):
            match = start.archive.match
            self._deal = list(finished_deals(match))[start.deal - 1].fingerprint
            root = memory.board(
                (self._deal, match.rules, start.seat),
                lambda: line_played(positions(match, start.deal), start.seat),
            )
            self._node = decision_after(root, start.moves)
            self._names = short_names(start.archive.roster.at(start.deal, start.moves + 1), 12)
        else:
            self._node = memory.board(spell_position(start), partial(node_of_position, start))
            self._node.visit()
            self._names, self._deal = short_names((self.app.library.own_name, _("Opponent")), 12), None
        self._moves = Moves(self._node, self._names[self._node.view.opponent])

    def _open(self, start: navigation.InDeal | Described | Recorded) -> None:
        self._begin(start)
        self._rollouts.stop()
        self._study_in_background()

    def _study_in_background(self) -> None:
        self.run_in_background(partial(asyncio.to_thread, self._node.study), "coach")

    def _deciding(self) -> Node:
        if not self._node.view.decision:
            raise IllegalMove(Refusal.DEAL_IS_OVER)
        return self._node

    async def _studied(self) -> Node:
        await asyncio.to_thread(self._deciding().study)
        return self._node

    async def _play_named(self, verb: Verb) -> None:
        node = await self._studied()
        assert node.view.decision
        node.view.decision.check_verb(verb)
        if not (move := self._moves.named(verb)):
            # The engine says why no knock is possible.
            move = node.view.decision.best_knock()
        await self._go(await asyncio.to_thread(node.play, move))

    async def _go(self, node: Node) -> None:
        if node.view.decision:
            await asyncio.to_thread(node.study)
        node.visit()
        self._node, self._moves = node, Moves(node, self._names[node.view.opponent])
