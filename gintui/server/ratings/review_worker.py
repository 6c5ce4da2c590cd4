"""A process that reads a save, and prints its number of finished deals and each seat's loss."""

import json
import sys

from gintui.bots.cores import LOWEST_PRIORITY, lower_priority


def main() -> None:
    lower_priority(LOWEST_PRIORITY)
    # Only now, so that even the imports delay no player.
    from gintui.review.deal_review import review_deal
    from gintui.storage.load_match import decode

    match = decode(sys.stdin.buffer.read()).match
    reviews = [review_deal(match, number) for number in range(1, len(match.sheet.results) + 1)]
    print(json.dumps([len(reviews), [sum(each.totals(seat).loss for each in reviews) for seat in (0, 1)]]))


if __name__ == "__main__":
    main()
