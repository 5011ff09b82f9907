"""A database, and the questions that it takes."""

import operator
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from ctypes import c_char_p, c_size_t, create_string_buffer
from itertools import chain, islice
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _library as lib
from ._answers import STORES, Answer, Chunk, Summary, Value, Values, read_answer, read_moves
from ._errors import BadInputError, Error
from ._handles import Handles, Settings, borrow

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Folder = str | os.PathLike[str]
Position = str | Iterable[int]
ListOrder = Literal["high-first", "low-first", "pieces"]

# In the order of zeck_list.
_LIST_ORDERS: tuple[ListOrder | None, ...] = (None, "high-first", "low-first", "pieces")

# Positions in one call of zeck_batch. Between calls, Ctrl-C and other threads get their turn.
_GROUP = 8192

_MAX_THREADS = 1024


def _c_string(text: str) -> bytes:
    """C would stop at a NUL and answer for half the text. Escaped, it makes libzeck refuse it."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {text!r}")
    return text.replace("\0", "\\0").encode(errors="backslashreplace")


def _is_list(position: object) -> bool:
    """Bytes would pass for numbers, and the others have no order."""
    return isinstance(position, Iterable) and not isinstance(
        position, (bytes, bytearray, Set, Mapping)
    )


def _c_position(position: Position) -> bytes:
    """Numbers go as a bare list, which libzeck reads in the order that `lists` gives."""
    if isinstance(position, str):
        return _c_string(position)
    numbers: list[object] = list(position) if _is_list(position) else [None]
    if not all(isinstance(number, (int, Real)) for number in numbers):
        raise TypeError(
            f"positions are strings such as '8+2^3', or sequences of numbers, not {position!r}"
        )
    words = (str(int(number) if isinstance(number, Integral) else number) for number in numbers)
    return f"({','.join(words)})".encode()


def _folder_path(folder: Folder) -> bytes:
    if not os.fspath(folder):
        raise BadInputError("the name of the folder of tables is empty")
    # Tables are opened later, when the working folder may be another.
    path = os.fsencode(Path(folder).absolute())
    if b"\0" in path:
        raise BadInputError(f"{folder!r} holds a NUL character")
    return path


def _checked_n(n: int) -> int:
    n = operator.index(n)
    if not 1 <= n <= lib.MAX_TOTAL:
        raise BadInputError(f"n is from 1 to {lib.MAX_TOTAL}, not {n}")
    return n


def _processors() -> int:
    return min(len(os.sched_getaffinity(0)), _MAX_THREADS)


def _unpickle(settings: Settings, list_order: int) -> "Database":
    """A pool's worker unpickles a Database for each task, so it must not start afresh each time."""
    database = Database.__new__(Database)
    database._handles, database._list_order = borrow(settings, database), list_order
    return database


class Database:
    """The tables of one game in a folder, or in a list of folders.

    Positions are text, in any notation that zeck-query reads; `lists` is its --list option, and
    with it a sequence of numbers is a position too. `threads` is for large batches and arrays.
    Threads may share a Database, and take turns. To work side by side, each opens its own.
    """

    def __init__(
        self,
        folder: Folder | Iterable[Folder],
        game: str,
        *,
        lists: ListOrder | None = None,
        cache_bytes: int = lib.DEFAULT_CACHE,
        threads: int | None = None,
    ) -> None:
        if lists not in _LIST_ORDERS:
            raise BadInputError(f"lists is one of {_LIST_ORDERS}, not {lists!r}")
        cache_bytes = operator.index(cache_bytes)
        if not 0 <= cache_bytes <= sys.maxsize:
            raise BadInputError(f"cache_bytes is from 0 to {sys.maxsize}, not {cache_bytes}")
        threads = _processors() if threads is None else operator.index(threads)
        if not 1 <= threads <= _MAX_THREADS:
            raise BadInputError(f"threads is from 1 to {_MAX_THREADS}, not {threads}")
        folders = [folder] if isinstance(folder, (str, os.PathLike)) else folder
        paths = tuple(map(_folder_path, folders))
        self._list_order = _LIST_ORDERS.index(lists)
        self._handles = Handles(Settings(paths, _c_string(game), cache_bytes, threads))

    @property
    def game(self) -> str:
        """The canonical name."""
        return self._handles.game_name

    @property
    def folders(self) -> list[Path]:
        return [Path(os.fsdecode(path)) for path in self._handles.settings.folders]

    @property
    def folder(self) -> Path:
        """The first, which is where a NotCoveredError says to build."""
        return self.folders[0]

    def close(self) -> None:
        """Frees the cache and the open tables, once any call in progress has ended."""
        with self._handles.lock:
            self._handles.close()

    def refresh(self) -> None:
        """Moves on to any richer tables built since. Tables of a new n are found without this."""
        with self._handles.lock:
            lib.refresh_reader(self._handles.reader())

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __copy__(self) -> "Database":
        """A copy has handles of its own."""
        database = Database.__new__(Database)
        database._handles, database._list_order = Handles(self._handles.settings), self._list_order
        return database

    def __deepcopy__(self, memo: object) -> "Database":
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._handles.settings, self._list_order)

    def __repr__(self) -> str:
        names = list(map(str, self.folders))
        return f"zeck.Database({names if len(names) > 1 else names[0]!r}, {self.game!r})"

    def probe(self, position: Position) -> Value:
        """The outcome and depth, without looking at any move."""
        answer = self._ask_one(position, lib.ASK_VALUE)
        return Value(answer.outcome, answer.depth)

    def best_move(self, position: Position) -> Answer:
        """The fastest win or the slowest loss; without depths, a winning move if there is one."""
        return self._ask_one(position, lib.ASK_BEST_MOVE)

    def ranked_moves(self, position: Position) -> list[Answer]:
        """Every legal move, best first, with the outcome and depth that the mover gets by it."""
        text, rows, count = _c_position(position), lib.Answers(), c_size_t()
        with self._handles.lock:
            lib.ranked_answers(self._handles.reader(), text, self._list_order, rows, count)
            return read_moves(rows[: count.value])

    def batch(self, positions: Iterable[Position], *, moves: bool = True) -> list[Answer]:
        """best_move for each position, or with moves=False only a probe. Raises the first error."""
        answers: list[Answer] = []
        for answer in self._ask_in_groups(positions, moves, self._best_group_size):
            if isinstance(answer, Error):
                raise type(answer)(f"positions[{len(answers)}]: {answer}")
            answers.append(answer)
        return answers

    def stream(
        self, positions: Iterable[Position], *, moves: bool = True
    ) -> Iterator[Answer | Error]:
        """As batch, in bounded memory. A position that fails yields its error, and the rest go on.

        It reads some thousands of positions ahead.
        """
        return self._ask_in_groups(positions, moves, lambda: _GROUP)

    def probe_heights(self, heights: "ArrayLike") -> Values:
        """Probes each row of an array of heights, h1 first. Rows may differ in n. Needs NumPy."""
        from ._arrays import probe_heights

        return probe_heights(self._handles, heights)

    def chunks(self, n: int, where: str | None = None) -> Iterator[Chunk]:
        """The positions of n for which `where` is true, as arrays, in index order. Needs NumPy."""
        from ._arrays import Chunks

        self._handles.require_open()
        condition = None if where is None else _c_string(where)
        return Chunks(self._handles.settings, _checked_n(n), condition)

    def summary(self, n: int) -> Summary:
        """Who wins the game on n, and how. Any table of that n will do."""
        n, row = _checked_n(n), lib.Summary()
        with self._handles.lock:
            lib.summarize(self._handles.reader(), n, row)
            moves = [self._move_text(move) for move in row.first_move[: row.first_moves]]
        return Summary(
            self.game, n, row.winner, row.positions, row.losses, moves, STORES[row.store]
        )

    def _best_group_size(self) -> int:
        with self._handles.lock:
            return lib.LARGE_BATCH if lib.wants_large_batches(self._handles.reader()) else _GROUP

    def _ask_in_groups(
        self, positions: Iterable[Position], moves: bool, size: Callable[[], int]
    ) -> Iterator[Answer | Error]:
        if isinstance(positions, str):
            raise TypeError("positions is a list of positions, not one string")
        ask = lib.ASK_BEST_MOVE if moves else lib.ASK_VALUE
        remaining = iter(positions)
        groups = iter(lambda: list(islice(remaining, size())), [])
        return chain.from_iterable(self._ask_many(group, ask) for group in groups)

    # The rows of zeck_batch point into the reader, so they are read before the lock is let go.
    def _ask_one(self, position: Position, ask: int) -> Answer:
        text, row = c_char_p(_c_position(position)), lib.Answer()
        with self._handles.lock:
            lib.batch(self._handles.reader(), text, 1, self._list_order, ask, row)
            answer = read_answer(row)
        if isinstance(answer, Error):
            raise answer
        return answer

    def _ask_many(self, positions: list[Position], ask: int) -> list[Answer | Error]:
        count = len(positions)
        texts, rows = (c_char_p * count)(), (lib.Answer * count)()
        texts[:] = list(map(_c_position, positions))
        with self._handles.lock:
            lib.batch(self._handles.reader(), texts, count, self._list_order, ask, rows)
            return list(map(read_answer, rows))

    def _move_text(self, move: lib.Move) -> str:
        text = create_string_buffer(lib.MOVE_TEXT_SIZE)
        lib.print_move(self._handles.game, move, text)
        return text.value.decode()
