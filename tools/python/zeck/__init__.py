"""Reads tablebases of the Zeckendorf game and its variants, through libzeck.

    with zeck.Database("zeck-tables", "reversed") as db:
        print(db.best_move("89+8+3"))
"""

from ._answers import Answer, Chunk, Outcome, Summary, Value, Values
from ._database import Database, ListOrder, Position
from ._errors import BadInputError, DamagedError, Error, NotCoveredError, SystemRefusedError

__all__ = [
    "Answer",
    "BadInputError",
    "Chunk",
    "DamagedError",
    "Database",
    "Error",
    "ListOrder",
    "NotCoveredError",
    "Outcome",
    "Position",
    "Summary",
    "SystemRefusedError",
    "Value",
    "Values",
]
