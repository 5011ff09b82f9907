#!/usr/bin/python3
"""Usage: read_table.py TABLE [POSITION...]

Prints `position outcome depth` for each position, such as 8+2^3+1^4, or with none given, for one
a line from standard input. It follows DATA.md and shares no code with zeck.
Exit codes: 0 done, 2 bad usage or input, 3 not in a summary, 4 a damaged or unreadable table."""

import array
import functools
import itertools
import os
import re
import signal
import struct
import sys
import zlib
from collections.abc import Iterator, Sequence

import lmdb  # type: ignore[import]
import zstandard

STORES = ("summary", "outcome", "depth")
BAD_INPUT, NOT_KEPT, DAMAGED = 2, 3, 4
FRAME_LENGTHS = {1: 131072, 2: 131072, 3: 8192, 4: 131072, 5: 16384}
MISFIT = "a frame's content has the wrong size for its positions"

Heights = tuple[int, ...]  # h_1, h_2, ...
Row = list[tuple[int, Heights]]  # each position with its j, in the order of solving


class Refusal(Exception):
    """Its arguments are the cause and the exit code."""


def check(holds: object, cause: str, code: int = DAMAGED) -> None:
    if not holds:
        raise Refusal(cause, code)


def key(letter: bytes, number: int) -> bytes:
    return letter + number.to_bytes(8, "big")


def bits(data: bytes) -> Iterator[int]:
    return (byte >> j & 1 for byte in data for j in range(8))


def take(stream: Iterator[int]) -> int:
    number = next(stream, -1)
    check(number >= 0, MISFIT)
    return number


def decode_bits(codec: int, data: bytes, m: int) -> list[int]:
    outcomes = list(bits(data))[:m]
    if codec == 2:
        for j in range(2, m):
            outcomes[j] ^= outcomes[j - 2]
    return outcomes


def decode_deltas(codec: int, data: bytes, m: int) -> list[int]:
    if codec == 3:
        deltas = [low + 256 * high for low, high in zip(data[:m], data[m:])]
    else:
        check(len(data) == m + 2 * data[:m].count(255), MISFIT)
        wide = iter(data[m:])
        deltas = [256 * next(wide) + next(wide) if byte == 255 else byte for byte in data[:m]]
    depths = [0]
    for delta in deltas:
        depths.append(((depths[-1] & ~1) + delta - 128) % 65536)
    return depths[1:]


class OpenFrame:
    """Decodes one frame of codec 4."""

    def __init__(self, game: str, values: Sequence[int], positions: list[Heights]) -> None:
        known = re.fullmatch(r"(reversed-)?(accelerated-)?(classic-|quilt-|c([1-9])k[1-9]-)?"
                             r"(bins[0-9]+-)?(misere-)?", game + "-")
        if not known:
            raise Refusal(f"the trades of {game} are not known", DAMAGED)
        self.reversed, self.accelerated, c = bool(known[1]), bool(known[2]), int(known[4] or 1)
        self.near = [(-c, 1, 0), (-c - 1, 1, 0)]
        self.far = [(-c, -c, 1), (0, -c - 1, 1)]
        if "quilt" in game:
            self.near, self.far = [(-1, 1, 0)], [(-2, 0, 1), (0, -1, 1)]
        self.values, self.far_limit = values, 1024 * (c + 1)  # V_2 is c + 1 in every family
        self.positions = positions
        self.outcomes = [0] * len(positions)
        self.closers: set[tuple[int, Heights]] = set()  # what the losses so far have closed

    def rows(self) -> Iterator[Row]:
        order = list(enumerate(self.positions))[::-1 if self.reversed else 1]
        return (list(row) for _, row in itertools.groupby(order, lambda entry: entry[1][2:]))

    def marks(self, h: Heights, times: int) -> Iterator[tuple[int, Heights]]:
        """Each trade that counts, by number, with h_2, h_3, ... after it is made so many times.

        In an accelerated game it is instead undone until the bin that it fills is empty, which
        gives the same mark to all the positions that repeating it connects."""
        w_4 = sum(height * value for height, value in zip(h[:4], self.values))
        trades = self.near + self.far if w_4 < self.far_limit else self.near
        for number, (two, three, four) in enumerate(trades):
            if self.accelerated:
                times = -h[3] if four else -h[2]
            yield number, (h[1] + times * two, h[2] + times * three, h[3] + times * four, *h[4:])

    def open_positions(self, row: Row) -> Row:
        # Only real losses of this frame leave marks, so a negative height matches nothing.
        times = -1 if self.reversed else 1
        return [(j, h) for j, h in row if self.closers.isdisjoint(self.marks(h, times))]

    def lose(self, j: int) -> None:
        self.outcomes[j] = 1
        self.closers.update(self.marks(self.positions[j], 0))

    def read_streams(self, data: bytes) -> None:
        end = 2 + int.from_bytes(data[:2], "big")
        check(end <= len(data), MISFIT)
        first, second = bits(data[2:end]), bits(data[end:])
        for row in map(self.open_positions, self.rows()):
            lost = set()  # the h_2 of the first pass's losses
            for j, h in row:
                if h[1] % 2 == self.reversed and take(first):
                    self.lose(j)
                    lost.add(h[1])
            for j, h in row:
                if h[1] % 2 != self.reversed and not lost & {h[1] - 1, h[1] + 1} and take(second):
                    self.lose(j)
        check(len(list(first)) < 8 and len(list(second)) < 8, MISFIT)

    def read_gaps(self, data: bytes) -> None:
        # Spelt out, a gap is its wins and then a loss. The last gap's loss is no position's.
        stream = (bit for byte in data for bit in [0] * byte + [1] * (byte < 255))
        for row in map(self.open_positions, self.rows()):
            for j, _ in row:
                if take(stream):
                    self.lose(j)
                    break
        check(list(itertools.islice(stream, 2)) == [1], MISFIT)

    def decode(self, data: bytes) -> list[int]:
        if self.accelerated:
            self.read_gaps(data)
        else:
            self.read_streams(data)
        return self.outcomes


class Table:
    def __init__(self, path: str) -> None:
        check(os.path.getsize(path) > 0, "the file is empty")
        env = lmdb.open(path, subdir=False, readonly=True, lock=False)
        # liblmdb would crash on a page beyond the end.
        size = (env.info()["last_pgno"] + 1) * env.stat()["psize"]
        check(os.path.getsize(path) >= size, "the file is truncated")
        self.records = env.begin(buffers=True)
        self.name = os.path.basename(path)
        self.read_header(bytes(self.records.get(key(b"H", 0), b"")))
        self.frame = functools.lru_cache(maxsize=256)(self.read_frame)

    def read_header(self, header: bytes) -> None:
        check(header.startswith(b"zeck"), "there is no zeck header")
        check(zlib.crc32(header[:-4]).to_bytes(4, "big") == header[-4:], "the header fails its CRC")
        check(header[4:6] == b"\0\1", "the format version is not 1")
        fields = struct.unpack_from(">6xBB40sIQ8xBB", header)
        store, self.codec, game, self.n, count, self.winner, bins = fields
        self.game = game.rstrip(b"\0").decode("ascii", "replace")
        changes = "reversed" in self.game and "accelerated" not in self.game
        codecs = {0: [0], 1: [2 if changes else 1, 4], 2: [3, 5]}.get(store, [])
        check(self.codec in codecs, f"codec {self.codec} does not suit the header's store and game")
        name = f"{self.game}-{self.n}.{STORES[store]}.zdb"
        check(name == self.name, f"the header is that of {name}")
        self.values = struct.unpack_from(f">{bins}I", header, 70)
        self.partitions = [[1] * (self.n + 1)]  # partitions[i - 1][r] is P(i, r)
        for value in self.values[1:]:
            row = self.partitions[-1].copy()
            for r in range(value, self.n + 1):
                row[r] += row[r - value]
            self.partitions.append(row)
        check(count == self.partitions[-1][self.n], "the header's count of positions is wrong")
        self.opening = 0 if "reversed" in self.game else count - 1

    def index(self, position: str) -> int:
        heights: dict[int, int] = {}
        for term in position.split("+"):
            sound = re.fullmatch(r"[1-9][0-9]{0,9}(\^(?!1$)[1-9][0-9]{0,9})?", term)
            value, height = map(int, f"{term}^1".split("^")[:2]) if sound else (0, 0)
            check(sound and all(value < v for v in heights),
                  f"{position!r} is not a canonical position, such as 8+2^3+1^4", BAD_INPUT)
            heights[value] = height
        total = sum(value * height for value, height in heights.items())
        check(total == self.n, f"{position} has the total {total}, not {self.n}", BAD_INPUT)
        for value in heights:
            check(value in self.values, f"{value} is not a piece of {self.game}", BAD_INPUT)
        index = below = 0
        for value, row in zip(self.values, self.partitions):
            index += row[below - value] if below >= value else 0
            below += value * heights.get(value, 0)
        return index

    def positions(self, i: int, total: int, skip: int, above: Heights) -> Iterator[Heights]:
        """The ways to put a total in bins 1..i, in index order, but for the first `skip`."""
        if i == 1:
            yield (total, *above)
            return
        for height in range(total // self.values[i - 1], -1, -1):
            rest = total - height * self.values[i - 1]
            count = self.partitions[i - 2][rest]
            if skip < count:
                yield from self.positions(i - 1, rest, skip, (height, *above))
            skip = max(0, skip - count)

    def look_up(self, index: int) -> int:
        if self.codec == 0:
            check(index == self.opening, "a summary keeps only the opening position", NOT_KEPT)
            return int(self.winner == 2)
        cursor, wanted = self.records.cursor(), key(b"R", index)
        if not cursor.set_range(wanted):
            cursor.last()
        elif bytes(cursor.key()) != wanted:
            cursor.prev()
        found, run = map(bytes, cursor.item())
        check(len(found) == 9 and found[:1] == b"R" and len(run) == 12, f"index {index} has no run")
        first = int.from_bytes(found[1:], "big")
        count, chunk, start = struct.unpack(">III", run)
        check(first <= index < first + count, f"index {index} has no run")
        length = FRAME_LENGTHS[self.codec]
        f, j = divmod(index - first, length)
        m = min(length, count - f * length)
        return self.frame(chunk, start, -(-count // length), f, index - j, m)[j]

    def read_frame(self, number: int, start: int, frames: int, f: int,
                   first: int, m: int) -> Sequence[int]:
        where = f"the frame at index {first}"
        check(frames <= 32, f"{where} is in a run of more than 32")
        chunk = self.records.get(key(b"C", number))
        check(chunk is not None, f"chunk {number} is missing")
        check(start + 2 * frames <= len(chunk), f"{where} lies outside its chunk")
        sizes = struct.unpack_from(f">{frames}H", chunk, start)
        at = start + 2 * frames + sum(sizes[:f])
        check(at + sizes[f] <= len(chunk), f"{where} lies outside its chunk")
        frame = bytes(chunk[at:at + sizes[f]])
        codec = bytes([self.codec] if self.codec >= 4 else [])
        checksum = zlib.crc32(self.name.encode() + codec + struct.pack(">QI", first, m) + frame[4:])
        check(checksum.to_bytes(4, "big") == frame[:4], f"{where} fails its checksum")
        limits = {3: (2 * m, 2 * m), 4: (1, m + 3), 5: (m, 3 * m)}
        least, most = limits.get(self.codec, ((m + 7) // 8, (m + 7) // 8))
        # zstd itself refuses a frame whose content differs from the size that it states.
        size = zstandard.frame_content_size(frame[4:])
        check(least <= size <= most, f"{where} has the wrong size")
        data = zstandard.ZstdDecompressor().decompress(frame[4:], allow_extra_data=False)
        return array.array("H", self.decode(data, first, m))

    def decode(self, data: bytes, first: int, m: int) -> list[int]:
        if self.codec in (1, 2):
            return decode_bits(self.codec, data, m)
        if self.codec in (3, 5):
            return decode_deltas(self.codec, data, m)
        # Three empty bins on top give every position an h_4.
        onward = self.positions(len(self.values), self.n, first, (0, 0, 0))
        positions = list(itertools.islice(onward, m))
        check(len(positions) == m, f"the frame at index {first} runs past the last position")
        return OpenFrame(self.game, self.values, positions).decode(data)

    def row(self, position: str) -> str:
        value = self.look_up(self.index(position))
        if self.codec not in (3, 5):
            return f"{position}\t{'loss' if value else 'win'}\t-"
        loses = value % 2 == self.game.endswith("-misere")
        return f"{position}\t{'loss' if loses else 'win'}\t{value}"


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        return BAD_INPUT
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        table = Table(sys.argv[1])
        for position in sys.argv[2:] or (os.fsdecode(line) for line in sys.stdin.buffer):
            print(table.row(position.strip()))
    except (Refusal, OSError, lmdb.Error, zstandard.ZstdError, struct.error) as error:
        cause, code = error.args if isinstance(error, Refusal) else (error, DAMAGED)
        print(f"read_table.py: {sys.argv[1]}: {cause}", file=sys.stderr)
        return int(code)
    return 0


if __name__ == "__main__":
    sys.exit(main())
