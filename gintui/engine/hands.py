"""Reads hands as people write them. Saves and the bot protocol use the strict `cards.parse_cards`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from gintui.engine.cards import HAND_SIZE, RANKS, Card, Cards, first_repeat, parse_cards
from gintui.engine.errors import N_, NotationError, Refusal, excerpt
from gintui.engine.hand_tokens import DASH, DEADWOOD, OF, RANGE, Gap, Token, tokenize
from gintui.engine.melds import Melds, meld_kind
from gintui.engine.moves import parse_melds

_NO_SUIT = N_('"{text}" is not a card: give each rank a suit, as in 7H or 4-5-6H')
_NO_RANK = N_('"{text}" is not a card: give each suit a rank, as in 7H or 7SHC')


class _Group(NamedTuple):
    """Ranks that share a suit, or suits that share a rank. One card is a group too."""

    members: list[Token]
    shared: Token
    shared_first: bool

    @property
    def tokens(self) -> list[Token]:
        return [self.shared, *self.members] if self.shared_first else [*self.members, self.shared]


class _ParsedCard(NamedTuple):
    """A card, and the token that holds the gap before it."""

    card: Card
    first: Token


class _Grouping(NamedTuple):
    """The best way to group the tokens up to some point."""

    cuts: tuple[int, ...]
    """How many groups start at each kind of gap, the closest first. Fewer is better."""
    last: _Group | None = None
    tied_at: Token | None = None


def parse_hand(text: str) -> Cards:
    """The cards in `text`, in the order written. docs/hands.md lists the styles."""
    with suppress(NotationError):
        return parse_cards(text)
    return tuple(each.card for each in _read(text))


def parse_shown(text: str) -> tuple[Melds, Cards]:
    """A knocker's melds, and the deadwood if it is written after them."""
    with suppress(NotationError):
        if all(map(meld_kind, melds := parse_melds(text))):
            return melds, ()
    written = _read(text)
    marks = rf"//|{DEADWOOD}|\]\s*$"
    marked = [index for index, each in enumerate(written) if re.search(marks, each.first.before, re.I)]
    for end in (len(written), *marked[-1:]):
        for gap in reversed(Gap):
            if (melds := _split(written[:end], gap)) and all(map(meld_kind, melds)):
                return melds, tuple(each.card for each in written[end:])
    # The solver will name the group that is not a meld.
    return _split(written, Gap.SLASH), ()


def _split(written: list[_ParsedCard], gap: Gap) -> Melds:
    starts = [index for index, each in enumerate(written) if not index or each.first.gap >= gap]
    spans = pairwise([*starts, len(written)])
    return tuple(tuple(each.card for each in written[start:end]) for start, end in spans)


def _read(text: str) -> list[_ParsedCard]:
    groups = _grouped(tokenize(text))
    _check_for_typos(groups)
    written = list(_with_runs([each for group in groups for each in _cards_of(group)]))
    _check_dashes(written)
    return written


def _grouped(tokens: list[Token]) -> list[_Group]:
    """Of all the ways to group the tokens, the one that least often splits at a small gap."""
    best = {0: _Grouping((0,) * Gap.DIVIDER)}
    for start, token in enumerate(tokens):
        if start not in best:
            continue
        cuts = tuple(count + (gap == token.gap) for gap, count in enumerate(best[start].cuts))
        for group in _groups_at(tokens, start):
            end = start + len(group.members) + 1
            if end not in best or cuts < best[end].cuts:
                best[end] = _Grouping(cuts, group, best[start].tied_at)
            elif cuts == best[end].cuts:
                best[end] = best[end]._replace(tied_at=tokens[start - 1])
    end = len(tokens)
    if end not in best:
        stuck = max(start for start in best if not start or tokens[start].gap >= Gap.SPACE)
        raise _incomplete(tokens[max(start for start in best if tokens[start].word == tokens[stuck].word)])
    if tied := best[end].tied_at:
        raise NotationError(
            N_('"{text}" could belong with the cards before it or after it: put / between the groups'),
            text=excerpt(tied.word),
        )
    groups = []
    while last := best[end].last:
        groups.append(last)
        end -= len(last.members) + 1
    return groups[::-1]


def _groups_at(tokens: list[Token], start: int) -> Iterator[_Group]:
    ahead = tokens[start : start + len(RANKS) + 1]
    for size in range(2, len(ahead) + 1):
        first, *middle, last = span = ahead[:size]
        kinds = {token.is_suit for token in middle}
        if last.gap is Gap.DIVIDER or len(kinds) > 1:
            return
        if first.is_suit == last.is_suit:
            continue
        shared_first = last.is_suit in kinds if middle else first.is_suit
        group = _Group(span[1:], first, True) if shared_first else _Group(span[:-1], last, False)
        gaps = {member.gap for member in group.members[1:]}
        # In "K Q 4-5-6♠" the spade is not the king's.
        if (len(gaps) > 1 and not _only_ten_is_spaced(group)) or Gap.BRACKET in gaps:
            continue
        spaced = max(gaps, default=Gap.NONE) >= Gap.SPACE
        if all(_can_cut(tokens, index, spaced) for index in (start, start + size)):
            yield group


def _only_ten_is_spaced(group: _Group) -> bool:
    """As in ♠AKJ 10 5, where spaces keep the two digits apart from their neighbours."""
    return group.shared_first and all(
        member.gap is Gap.NONE or (member.gap is Gap.SPACE and "T" in (before.letter, member.letter))
        for before, member in pairwise(group.members)
    )


def _can_cut(tokens: list[Token], index: int, spaced: bool) -> bool:
    """Within one word, groups keep one order of rank and suit, and none reaches into another word."""
    if index in (0, len(tokens)) or tokens[index].gap is not Gap.NONE:
        return True
    return not spaced and tokens[index - 1].is_suit != tokens[index].is_suit


def _incomplete(token: Token) -> NotationError:
    return NotationError(_NO_RANK if token.is_suit else _NO_SUIT, text=excerpt(token.word))


def _check_for_typos(groups: list[_Group]) -> None:
    """In "AS 7 KC" the seven more likely lacks its suit than shares the king's."""
    suits = [group.shared.letter for group in groups if group.shared.is_suit and group.shared_first]
    if len(set(suits)) == len(groups):
        return
    usual_gaps = {group.members[1].gap for group in groups if len(group.members) > 2}
    edges = [Gap.DIVIDER, *(group.tokens[0].gap for group in groups[1:]), Gap.DIVIDER]
    doubtful = [
        group
        for group, around in zip(groups, pairwise(edges), strict=True)
        if len(group.members) == 2
        and group.members[1].gap not in usual_gaps
        and group.members[1].gap >= min(around)
        and not any(re.search(f"{OF}|{RANGE}|:", token.before, re.I) for token in group.tokens[1:])
    ]
    if doubtful and len(doubtful) <= sum(len(group.members) == 1 for group in groups):
        raise _incomplete(doubtful[0].members[doubtful[0].shared_first])


def _cards_of(group: _Group) -> list[_ParsedCard]:
    cards = [Card(member.letter + group.shared.letter) for member in group.members]
    if repeated := first_repeat(cards):
        text = excerpt(" ".join(dict.fromkeys(token.word for token in group.tokens)))
        raise NotationError(
            N_('"{text}" is not a card: it would give {card} twice'), text=text, card=repeated
        )
    return list(map(_ParsedCard, cards, [group.tokens[0], *group.members[1:]]))


def _between(first: Card, last: Card) -> Cards:
    step = 1 if first.rank < last.rank else -1
    return tuple(Card(RANKS[rank - 1] + first.suit) for rank in range(first.rank + step, last.rank, step))


def _with_runs(written: list[_ParsedCard]) -> Iterator[_ParsedCard]:
    """Fills in each run that is given by its ends, as in 4♠..7♠."""
    yield from written[:1]
    for (previous, _), each in pairwise(written):
        if re.search(RANGE, each.first.before, re.IGNORECASE):
            ends = (previous, each.card)
            if previous.suit != each.card.suit or previous == each.card:
                raise NotationError(N_("{cards} are not the two ends of a run"), cards=ends)
            if each.card.rank == 1 and previous.points == 10:
                raise NotationError(Refusal.ACE_IS_LOW.value, cards=ends)
            each = each._replace(first=each.first._replace(gap=Gap.NONE, before=""))
            yield from (_ParsedCard(card, each.first) for card in _between(*ends))
        yield each


def _check_dashes(written: list[_ParsedCard]) -> None:
    """4♠-7♠ is two cards or four. It is read as two only if the rest of the hand shows that."""
    chains: list[list[Card]] = []
    for card, first in written:
        if chains and re.fullmatch(rf" ?{DASH}+ ?", first.before):
            chains[-1].append(card)
        else:
            chains.append([card])
    if any(len(chain) > 2 and len({card.suit for card in chain}) == 1 for chain in chains):
        return
    is_whole = len(written) in (HAND_SIZE, HAND_SIZE + 1)
    held = {each.card for each in written}
    for chain in chains:
        if len(chain) == 2 and chain[0].suit == chain[1].suit and (inside := _between(*chain)):
            # A run that is given by its ends is written upwards.
            may_be_run = chain[0] < chain[1] and len(written) + len(inside) <= HAND_SIZE + 1
            if held.isdisjoint(inside) and (may_be_run or not is_whole):
                raise NotationError(
                    N_("{first}-{last} could be two cards or a run: write {first} {last} or {first}..{last}"),
                    first=chain[0],
                    last=chain[1],
                )
