"""The log's line for the result of a match."""

from gintui.engine.sheet import EndReason
from gintui.server.log import log, quoted
from gintui.storage.summaries import Summary


def log_result(match_id: str, summary: Summary, reason: EndReason, owner: str | None = None) -> None:
    """`owner` is given for a player's own match, whose names anyone could have typed."""
    winner, loser = (1, 0) if summary.winner else (0, 1)
    log.info(
        "%s %s: %s %s %s, %d to %d, %s",
        match_id,
        "result" if owner is None else f"own match of {quoted(owner)}",
        *(
            quoted(summary.names[winner]),
            "and" if summary.winner is None else "beat",
            quoted(summary.names[loser]),
        ),
        *(summary.scores[winner], summary.scores[loser]),
        reason.value.replace("_", " "),
    )
