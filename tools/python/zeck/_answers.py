"""What a database answers, and how that is read from libzeck's structures."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from . import _library as lib
from ._errors import Error

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Outcome = Literal["loss", "win"]
Store = Literal["summary", "outcome", "depth"]

# Each in the order of its enum in zeck.h.
OUTCOMES: tuple[Outcome, ...] = ("loss", "win")
STORES: tuple[Store, ...] = ("summary", "outcome", "depth")


class Value(NamedTuple):
    """For the player about to move. `depth` is None unless the table stores depths."""

    outcome: Outcome
    depth: int | None


class Answer(NamedTuple):
    """A row of zeck-query. `move` and `next` are None at the game's end, or if not asked for."""

    position: str
    outcome: Outcome
    depth: int | None
    move: str | None
    next: str | None


class Summary(NamedTuple):
    """A summary row, and what the richest table of that n stores."""

    game: str
    n: int
    winner: int
    positions: int
    losses: int
    first_moves: list[str]
    store: Store


class Values(NamedTuple):
    """An entry for each position. `depth` is -1 unless its table stores depths."""

    loss: "NDArray[np.bool_]"
    depth: "NDArray[np.int32]"


class Chunk(NamedTuple):
    """Consecutive positions of a listing. `heights` has a row for each, h1 first."""

    heights: "NDArray[np.int32]"
    loss: "NDArray[np.bool_]"
    depth: "NDArray[np.int32]"


def read_answer(row: lib.Answer) -> Answer | Error:
    if row.status:
        return lib.exception(row.status, row.message)
    move, depth = row.move, row.depth
    fields = (
        row.position.decode(),
        OUTCOMES[row.outcome],
        None if depth == lib.NO_DEPTH else depth,
        move and move.decode(),
        move and row.next.decode(),
    )
    return tuple.__new__(Answer, fields)  # Answer(*fields), less a call in Python for each row


def read_moves(rows: list[lib.Answer]) -> list[Answer]:
    """The same for the moves of one position, none of which has failed."""
    if not rows:
        return []
    position, has_depths = rows[0].position.decode(), rows[0].depth != lib.NO_DEPTH
    return [
        tuple.__new__(
            Answer,
            (
                position,
                OUTCOMES[row.outcome],
                row.depth if has_depths else None,
                row.move.decode(),
                row.next.decode(),
            ),
        )
        for row in rows
    ]
