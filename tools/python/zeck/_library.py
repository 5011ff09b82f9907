"""zeck.h in the terms of ctypes."""

import ctypes
import os
import shutil
from ctypes import POINTER, Structure, c_char, c_char_p, c_int, c_int32, c_size_t
from ctypes import c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Callable

from ._errors import BY_STATUS, Error

SONAME = "libzeck.so.1"
MAX_TOTAL = 2**32 - 1
MAX_FIRST_MOVES = 64
MOVE_TEXT_SIZE = 64
DEFAULT_CACHE = 64 << 20
LARGE_BATCH = 1 << 20
NO_DEPTH = -1
ASK_VALUE, ASK_BEST_MOVE = 0, 1


class Message(Structure):
    _fields_ = [("message", c_char * 1024)]


class Move(Structure):
    _fields_ = [("rule", c_uint32), ("times", c_uint32)]


class Summary(Structure):
    _fields_ = [
        ("store", c_int),
        ("winner", c_int32),
        ("positions", c_uint64),
        ("losses", c_uint64),
        ("first_moves", c_size_t),
        ("first_move", Move * MAX_FIRST_MOVES),
    ]


class Answer(Structure):
    _fields_ = [
        ("status", c_int),
        ("outcome", c_int),
        ("depth", c_int32),
        ("position", c_char_p),
        ("move", c_char_p),
        ("next", c_char_p),
        ("message", c_char_p),
    ]


class Chunk(Structure):
    _fields_ = [
        ("capacity", c_size_t),
        ("heights", c_void_p),
        ("loss", c_void_p),
        ("depth", c_void_p),
    ]


Answers = POINTER(Answer)


def _load() -> ctypes.CDLL:
    """The libzeck installed with the zeck-query on PATH, or else the system's."""
    command = shutil.which("zeck-query")
    beside = Path(command).resolve().parent.parent / "lib" / SONAME if command else None
    try:
        return ctypes.CDLL(str(beside) if beside and beside.exists() else SONAME)
    except OSError as error:
        raise ImportError(
            f"{error}; install zeck itself, and put its bin folder on PATH"
            " or its library folder on LD_LIBRARY_PATH"
        ) from None


_libzeck = _load()


def exception(status: int, message: bytes) -> Error:
    return BY_STATUS[status](os.fsdecode(message))


def _plain(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    function = _libzeck[name]
    function.restype = result
    function.argtypes = parameters
    return function


def _checked(name: str, *parameters: Any) -> Callable[..., None]:
    """A call that takes a zeck_error last, made to raise in place of returning a status."""
    function = _plain(name, c_int, *parameters, POINTER(Message))

    def call(*arguments: Any) -> None:
        error = Message()
        if status := function(*arguments, error):
            raise exception(status, error.message)

    return call


_handle = c_void_p
_array = c_void_p

open_folders = _checked(
    "zeck_open_folders", POINTER(c_char_p), c_size_t, c_char_p, POINTER(_handle)
)
close_database = _plain("zeck_close", None, _handle)
open_reader = _checked("zeck_reader_open", _handle, c_size_t, POINTER(_handle))
close_reader = _plain("zeck_reader_close", None, _handle)
refresh_reader = _plain("zeck_reader_refresh", None, _handle)
use_threads = _plain("zeck_reader_use_threads", None, _handle, c_int)
wants_large_batches = _plain("zeck_reader_wants_large_batches", c_int, _handle)
database_game = _plain("zeck_database_game", _handle, _handle)
game_name = _plain("zeck_game_name", c_char_p, _handle)
print_move = _checked("zeck_print_move", _handle, Move, c_char_p)
summarize = _checked("zeck_summarize", _handle, c_uint32, POINTER(Summary))
batch = _checked("zeck_batch", _handle, POINTER(c_char_p), c_size_t, c_int, c_int, POINTER(Answer))
ranked_answers = _checked(
    "zeck_ranked_answers", _handle, c_char_p, c_int, POINTER(Answers), POINTER(c_size_t)
)
probe_heights = _checked("zeck_probe_heights", _handle, _array, c_size_t, c_size_t, _array, _array)
open_scan = _checked("zeck_scan_open", _handle, c_int, POINTER(_handle))
close_scan = _plain("zeck_scan_close", None, _handle)
scan_where = _checked("zeck_scan_where", _handle, c_char_p)
scan_start = _checked("zeck_scan_start", _handle, c_uint32, POINTER(c_int), POINTER(c_int))
scan_next = _checked("zeck_scan_next", _handle, POINTER(Chunk), POINTER(c_size_t))
