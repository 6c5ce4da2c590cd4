"""Mines the shipped puzzles: `python -m tools.puzzles CHECKPOINTS`. It needs the deep extra."""

import argparse
from collections import Counter
from functools import partial
from pathlib import Path

import msgspec

from gintui.study.puzzles.collection import SHIPPED, Puzzle, Theme
from tools.puzzles.candidates import Candidate, candidates_of_deal
from tools.puzzles.rollouts import confirmed

# By theme and the natural move's verb, so that no theme's answer can be guessed.
_WANTED = {
    (Theme.SAFE_DISCARD, "discard"): 320,
    (Theme.BUILDING, "discard"): 180,
    (Theme.KNOCK, "knock"): 160,
    (Theme.KNOCK, "discard"): 100,
    (Theme.TAKE, "take"): 120,
    (Theme.TAKE, "draw"): 100,
    (Theme.LAST_CARDS, "discard"): 120,
    (Theme.LAST_CARDS, "knock"): 70,
    (Theme.LAST_CARDS, "take"): 40,
    (Theme.LAST_CARDS, "draw"): 40,
}
_MOST_OF_A_DEAL = 2


def checkpointed(path, key_type, result_type, work):
    """`work`, with each result appended to a file, from which a later run reads it."""
    decoder = msgspec.json.Decoder(tuple[key_type, result_type])
    done = dict(decoder.decode_lines(path.read_bytes())) if path.exists() else {}

    def result(key):
        if key not in done:
            done[key] = work(key)
            with path.open("ab") as file:
                file.write(msgspec.json.encode((key, done[key])) + b"\n")
        return done[key]

    return result


def mine(folder, seed, deals):
    found = checkpointed(
        folder / f"deals-{seed}.jsonl", int, list[Candidate], partial(candidates_of_deal, seed)
    )
    confirm = checkpointed(folder / "rollouts.jsonl", Candidate, Puzzle | None, confirmed)
    kinds, tried = Counter(), 0
    for number in range(deals):
        # A deal's later positions repeat the point of its first of that kind.
        firsts, kept = {_kind(each): each for each in reversed(found(number))}, 0
        for candidate in (each for each in found(number) if each in firsts.values()):
            if kinds[_kind(candidate)] < _WANTED[_kind(candidate)] and kept < _MOST_OF_A_DEAL:
                tried += 1
                if puzzle := confirm(candidate):
                    kinds[_kind(candidate)], kept = kinds[_kind(candidate)] + 1, kept + 1
                    yield puzzle
    print(f"{kinds.total()} puzzles of {tried} candidates")


def _kind(candidate):
    return candidate.theme, candidate.natural.split()[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "checkpoints", type=Path, help="a folder for the work so far, so that a run can resume"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deals", type=int, default=3400)
    options = parser.parse_args()
    options.checkpoints.mkdir(parents=True, exist_ok=True)
    puzzles = list(mine(options.checkpoints, options.seed, options.deals))
    SHIPPED.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))


if __name__ == "__main__":
    main()
