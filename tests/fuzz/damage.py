"""Strategies that mutate a valid sample slightly, so that the input gets past a parser's first check."""

import json
from copy import deepcopy

from hypothesis import strategies as st

AWKWARD = (
    *' \t\r\n\0\x1b"\\/,:+={}[]#.-',
    *("", "\ufeff", "\u202e", "\udcff", "ß", "İ", "７", "²", "♥", "\ufe0f", "{cause}", "%s", "9" * 500),
)
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
scraps = st.sampled_from(AWKWARD) | st.text(max_size=4)
numbers = st.integers(-2, 12) | st.sampled_from([100, 1000, 1001, 2**31, 2**63, 2**64, -(2**70), 10**900])
leaves = st.one_of(st.none(), st.booleans(), numbers, st.floats(), scraps)
any_json = st.recursive(
    leaves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(scraps, inner, max_size=3),
    max_leaves=4,
)


def as_bytes(text, encoding="utf-8"):
    return text.encode(encoding, "surrogatepass")


@st.composite
def edited(draw, sample, insertions=scraps):
    """Text or bytes with a few ranges replaced."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.sampled_from(range(len(sample) + 1)))
        end = start + draw(st.sampled_from([0, 0, 1, 1, 2, 3, 20, len(sample)]))
        sample = sample[:start] + draw(insertions) + sample[end:]
    return sample


@st.composite
def reworded(draw, sample, words):
    """Text with a word or two dropped, added or replaced."""
    parts = sample.split()
    for _ in range(draw(st.integers(1, 2))):
        index = draw(st.sampled_from(range(len(parts) + 1)))
        parts[index : index + draw(st.integers(0, 1))] = draw(st.lists(words, max_size=1))
    return " ".join(parts)


@st.composite
def retyped(draw, sample):
    """The same text as another keyboard, an editor or a web page gives it."""
    text = draw(st.sampled_from([str, str.upper, str.lower, str.title]))(sample)
    text = text.replace("-", draw(st.sampled_from("--\u2013\u2212ー")))
    text = text.translate(draw(st.sampled_from([{}, FULL_WIDTH])))
    text = text.replace(" ", draw(st.sampled_from([" ", "  ", "\t", "\xa0", "\u3000", "\u202f", " \u200b"])))
    start = draw(st.sampled_from(["", " ", "\u3000", "\ufeff", "\ufeff ", "\u200e"]))
    return start + text + draw(st.sampled_from(["", " ", "\r", "\r\n", "\u3000", "\u200b"]))


def edited_bytes(sample):
    return edited(sample, st.binary(max_size=3) | scraps.map(as_bytes))


@st.composite
def altered(draw, sample, words):
    """JSON with a few values replaced, dropped, repeated or added. `words` are the parser's keywords."""
    whole, word = deepcopy(sample), st.sampled_from(words)
    for _ in range(draw(st.integers(1, 2))):
        parent, key = _place(draw, whole)
        old, change = parent[key], draw(st.sampled_from(["alike", "alike", "any", "drop", "add"]))
        if change == "drop":
            del parent[key]
        elif change == "add" and isinstance(parent, list):
            parent.insert(key, deepcopy(old))
        elif change == "add":
            parent[draw(word | scraps)] = draw(any_json)
        elif change == "alike" and isinstance(old, str):
            parent[key] = draw(word | edited(old))
        elif change == "alike" and isinstance(old, int):
            parent[key] = not old if isinstance(old, bool) else draw(numbers)
        else:
            parent[key] = draw(any_json)
        if not whole:
            break
    return whole


def _place(draw, node):
    key = draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
    goes_deeper = isinstance(node[key], dict | list) and node[key] and draw(st.sampled_from(range(8))) < 7
    return _place(draw, node[key]) if goes_deeper else (node, key)


def spoiled_json(samples, words):
    """The bytes of a file or a line: altered as JSON, edited as bytes, or random."""
    sample = st.sampled_from(samples)
    as_json = sample.flatmap(lambda fields: altered(fields, words)).map(json.dumps).map(as_bytes)
    as_text = sample.map(json.dumps).map(as_bytes).flatmap(edited_bytes)
    return st.sampled_from([*[as_json] * 7, as_text, as_text, st.binary()]).flatmap(lambda kind: kind)
