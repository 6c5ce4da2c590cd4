"""A tree of one seat's decisions in a deal. Quick to import: what needs the network runs in a thread."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random

from gintui.bots.known_cards import known_cards
from gintui.bots.levels import LEVELS
from gintui.engine.decision import Phase
from gintui.engine.match import Match
from gintui.engine.moves import Event, Move
from gintui.engine.view import View
from gintui.study.board.rollout import BoardRollout
from gintui.study.candidates import Evaluation
from gintui.study.histories import as_remembered, with_made_up_histories
from gintui.study.positions import Described, Recorded


class Node:
    """A decision of the seat, or the end of the deal."""

    def __init__(
        self, view: View, match: Match | None, parent: "Node | None", described: Described | None = None
    ) -> None:
        self.view, self.parent, self._described = view, parent, described
        self._match = match
        self.is_guessed: bool = match is None or bool(parent and parent.is_guessed)
        """Whether the hidden cards that it plays on with are only one possibility."""
        self.was_played = False
        """Whether the real deal came here."""
        self.as_typed: Described | None = None
        """Before likely values were filled in."""
        self.children: dict[Move, Node] = {}
        self.following: Node | None = None
        """The child that was visited last."""
        self.evaluation: Evaluation | None = None
        self.rollout: BoardRollout | None = None

    @property
    def position(self) -> Described | Recorded:
        return self._described or Recorded.of(self.view)

    @property
    def is_typed(self) -> bool:
        """Whether its view has a made-up history."""
        return bool(self._described or (self.parent and self.parent.is_typed))

    @property
    def unknown_discards(self) -> int:
        """How many of the pile a typed position leaves out."""
        if not self._described:
            return 0
        return len(known_cards(as_remembered(self._described, self.view)).live) - len(
            known_cards(self.view).live
        )

    @property
    def events(self) -> Sequence[Event]:
        """Since the parent: the seat's move, and any reply."""
        return self.view.events[len(self.parent.view.events) :] if self.parent else ()

    def study(self) -> None:
        from gintui.study.analysis import evaluate

        self.evaluation = self.evaluation or evaluate(self.position)

    def play(self, move: Move) -> "Node":
        """`master` replies. Every move of a node meets the same hidden cards."""
        from gintui.study.board.guess import guessed_match

        assert self.view.decision
        if _named(move) not in self.children:
            self._match = self._match or guessed_match(self.view)
            match, seat = self._match.apply(self.view.decision.with_best_melds(move)), self.view.seat
            while match.turn is not None and (match.turn != seat or match.view(seat).phase is Phase.DEFEND):
                match = match.apply(LEVELS["master"].choose(match.view(match.turn), Random(0)))
            view, described = match.view(seat), None
            if self._described and view.decision:
                described = self._described.after(view.events[len(self.view.events) :], view)
            self.children[_named(move)] = Node(view, match, self, described)
        return self.children[_named(move)]

    def path(self) -> list["Node"]:
        """From the root, through this node, to the end of the line that was visited last."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        nodes.reverse()
        while following := nodes[-1].following:
            nodes.append(following)
        return nodes

    def visit(self) -> None:
        node = self
        while node.parent:
            node.parent.following, node = node, node.parent

    def line_ends(self) -> Iterator["Node"]:
        """The last node of each variation in the whole tree, the oldest first."""
        waiting = self.path()[:1]
        while waiting:
            node = waiting.pop()
            waiting += reversed(node.children.values())
            if not node.children:
                yield node


def line_played(steps: Sequence[Match], seat: int, shows_cards: bool = True) -> Node:
    """The root of a tree with the seat's decisions among these positions of one deal."""
    last = steps[-1].deals[-1]
    nodes: list[Node] = []
    for step in (step for step in steps if step.turn in (seat, None)):
        node = Node(step.view(seat), step if shows_cards else None, nodes[-1] if nodes else None)
        node.was_played = True
        if node.parent:
            node.parent.children[_named(last.moves[len(node.parent.view.events)])] = node
        nodes.append(node)
    return nodes[0]


def decision_after(root: Node, moves: int) -> Node:
    """On the line that was played: the first after this many moves, or else the last."""
    # That line's nodes are each the first child.
    end = next(root.line_ends())
    end.visit()
    decisions = [node for node in end.path() if node.was_played and node.view.decision]
    return next((node for node in decisions if len(node.view.events) >= moves), decisions[-1])


def node_of_position(position: Described | Recorded) -> Node:
    """Raises a `GinError` if the position is impossible."""
    if isinstance(position, Described):
        whole, (view, *_others) = with_made_up_histories(position)
        if view.phase is not Phase.OFFER:
            node = Node(view, None, None, whole)
            node.as_typed = position
            return node
        # At the first upcard nothing can have been forgotten.
        position = Recorded.of(view)
    position.view()
    deal = position.any_match().deals[-1]
    steps = list(accumulate(deal.moves, Match.apply, initial=Match(position.sheet, (), deal.rewound())))
    return decision_after(line_played(steps, 0, shows_cards=False), len(deal.moves))


def _named(move: Move) -> Move:
    return Move(move.verb, move.card)
