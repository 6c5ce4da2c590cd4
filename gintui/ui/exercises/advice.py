"""The coach's advice on a position in one line, without holding up the screen's thread."""

import asyncio

from gintui.review.results import Advice
from gintui.study.notation import parse_position


async def advice_on(line: str) -> Advice:
    def advise() -> Advice:
        from gintui.study.analysis import evaluate

        return evaluate(parse_position(line)).advice

    return await asyncio.to_thread(advise)
