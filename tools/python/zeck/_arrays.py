"""The calls that take or give NumPy arrays. Nothing imports this module until one is made."""

import threading
import weakref
from collections.abc import Iterator
from ctypes import c_int, c_size_t, c_void_p

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ImportError as error:
    raise ImportError(
        f"{error}; this call needs NumPy: pip install numpy, or apt install python3-numpy"
    ) from None

from . import _library as lib
from ._answers import Chunk, Values
from ._errors import BadInputError
from ._handles import Handles, Settings

_CHUNK_POSITIONS = 1 << 16


def _as_heights(given: ArrayLike) -> NDArray[np.uint32]:
    """A plain cast would turn -1, 1.5 or 2**32 + 1 into the height of some other position."""
    try:
        array = np.asarray(given)
    except ValueError:
        raise BadInputError("heights needs rows of one length; fill them out with 0") from None
    if array.shape == (0,):
        array = array.reshape(0, 0)
    if array.ndim != 2:
        raise BadInputError(f"heights has a row for each position, not the shape {array.shape}")
    if array.dtype.kind not in "iuf":
        raise BadInputError(f"heights are numbers from 0 to {lib.MAX_TOTAL}, not {array.dtype}")
    if array.dtype == np.int32 and array.min(initial=0) >= 0:  # as chunks gives them: spare a copy
        return np.ascontiguousarray(array).view(np.uint32)
    with np.errstate(invalid="ignore"):
        heights = np.ascontiguousarray(array, np.uint32)
    if (wrong := heights != array).any():
        row, column = np.argwhere(wrong)[0]
        raise BadInputError(
            f"heights[{row}]: a height is a whole number from 0 to {lib.MAX_TOTAL},"
            f" not {array[row, column]}"
        )
    return heights


def probe_heights(handles: Handles, given: ArrayLike) -> Values:
    heights = _as_heights(given)
    count, bins = heights.shape
    loss, depth = np.empty(count, np.bool_), np.empty(count, np.int32)
    with handles.lock:
        lib.probe_heights(
            handles.reader(), heights.ctypes.data, count, bins, loss.ctypes.data, depth.ctypes.data
        )
    return Values(loss, depth)


def _close_scan(scan: c_void_p, handles: Handles) -> None:
    lib.close_scan(scan)
    handles.close()


class Chunks(Iterator[Chunk]):
    """A scan with handles of its own, so that its Database is free to answer, or to be closed."""

    def __init__(self, settings: Settings, n: int, where: bytes | None) -> None:
        handles, bins, store = Handles(settings), c_int(), c_int()
        self._scan, self._lock = c_void_p(), threading.Lock()
        self._close = weakref.finalize(self, _close_scan, self._scan, handles)
        self._close.atexit = False  # a daemon thread may be inside libzeck by then
        lib.open_scan(handles.database, settings.threads, self._scan)
        if where is not None:
            lib.scan_where(self._scan, where)
        lib.scan_start(self._scan, n, bins, store)
        self._bins = bins.value

    def __next__(self) -> Chunk:
        room, count = _CHUNK_POSITIONS, c_size_t()
        # No height in a table comes near 2**31, and signed ones are safe to subtract.
        heights = np.empty((room, self._bins), np.int32)
        loss, depth = np.empty(room, np.bool_), np.empty(room, np.int32)
        arrays = lib.Chunk(room, heights.ctypes.data, loss.ctypes.data, depth.ctypes.data)
        with self._lock:
            try:
                if self._close.alive:
                    lib.scan_next(self._scan, arrays, count)
            finally:
                if not count:
                    self._close()
        if not (filled := count.value):
            raise StopIteration
        if filled == room:
            return Chunk(heights, loss, depth)
        return Chunk(heights[:filled].copy(), loss[:filled].copy(), depth[:filled].copy())
