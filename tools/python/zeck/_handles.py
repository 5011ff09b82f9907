"""libzeck's database and reader, and what becomes of them in another process."""

import os
import threading
import weakref
from collections import deque
from ctypes import c_char_p, c_void_p
from functools import lru_cache
from typing import NamedTuple

from . import _library as lib
from ._errors import BadInputError


class Settings(NamedTuple):
    folders: tuple[bytes, ...]
    game: bytes
    cache_bytes: int
    threads: int


def _close(reader: c_void_p, database: c_void_p) -> None:
    lib.close_reader(reader)
    lib.close_database(database)


class Handles:
    """They belong to one Database at a time. Hold `lock` to use them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.lock = threading.Lock()
        self.database, self._reader = c_void_p(), c_void_p()
        self.close = weakref.finalize(self, _close, self._reader, self.database)
        self.close.atexit = False  # a daemon thread may be inside libzeck by then
        count = len(settings.folders)
        folders = (c_char_p * count)(*settings.folders)
        lib.open_folders(folders, count, settings.game, self.database)
        self.game = lib.database_game(self.database)
        self.game_name: str = lib.game_name(self.game).decode()
        _in_process.add(self)

    def require_open(self) -> None:
        if not self.close.alive:
            raise BadInputError("the database is closed")

    def reader(self) -> c_void_p:
        self.require_open()
        if not self._reader:
            lib.open_reader(self.database, self.settings.cache_bytes, self._reader)
            lib.use_threads(self._reader, self.settings.threads)
        return self._reader

    def recover_from_fork(self) -> None:
        """Other threads are gone. A reader that one was changing cannot even be closed."""
        if self.lock.locked():
            self._reader.value = None
        self.lock = threading.Lock()


_in_process: "weakref.WeakSet[Handles]" = weakref.WeakSet()


def _recover_from_fork() -> None:
    for handles in _in_process:
        handles.recover_from_fork()


os.register_at_fork(after_in_child=_recover_from_fork)


@lru_cache(maxsize=8)
def _spare(settings: Settings) -> deque[Handles]:
    return deque(maxlen=1)


def borrow(settings: Settings, borrower: object) -> Handles:
    """Handles that pass, with their cache, to the next borrower once this one is collected."""
    spare = _spare(settings)
    try:
        handles = spare.pop()
        lib.refresh_reader(handles.reader())
    except (IndexError, BadInputError):  # there are none, or the last borrower closed them
        handles = Handles(settings)
    weakref.finalize(borrower, spare.append, handles)
    return handles
