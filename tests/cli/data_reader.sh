#!/bin/bash
# tools/example/read_table.py knows only DATA.md, so where it agrees with zeck, that page is right.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

READER=$ROOT/tools/example/read_table.py
GOLDEN=$ROOT/tests/golden

build() {
    zeck-build -d . --quiet -j 1 "$@" >/dev/null
}

# agrees TABLE [SAMPLE]: on every position, or on both ends and about SAMPLE seeded others.
agrees() {
    local name folder
    name=$(basename "$1") folder=$(dirname "$1")
    name=${name%%.*}
    zeck-db export -d "$folder" -g "${name%-*}" "${name##*-}" >all
    awk -v sample="${2:-0}" -v rows="$(wc -l <all)" 'BEGIN { srand(1) }
        NR > 1 && (!sample || NR == 2 || NR == rows || rand() < sample / rows) { print $1 }' all >asked
    [ -s asked ] || fail "no positions in $1"
    zeck-query -d "$folder" -g "${name%-*}" -o position,outcome,depth <asked >wanted
    expect 0 "$READER" "$1" <asked
    cmp out wanted
}

# edit TABLE PYTHON: runs it on the bytearrays H, R and C, the first record of each letter, and
# stores them. One set to None is deleted. seal(H) mends the header's CRC, and frame(data) is a
# chunk for reversed-8.outcome.zdb with a sound checksum.
edit() {
    /usr/bin/python3 - "$@" <<'END'
import lmdb, struct, sys, zlib, zstandard
def seal(header):
    header[-4:] = struct.pack(">I", zlib.crc32(header[:-4]))
def frame(data):
    packed = zstandard.compress(data)
    checksum = zlib.crc32(b"reversed-8.outcome.zdb" + struct.pack(">BQI", 4, 0, 14) + packed)
    return struct.pack(">HI", 4 + len(packed), checksum) + packed
keys = {letter: letter.encode() + bytes(8) for letter in "HRC"}
with lmdb.open(sys.argv[1], subdir=False, lock=False, sync=False).begin(write=True) as records:
    globals().update({letter: bytearray(records.get(key)) for letter, key in keys.items()})
    exec(sys.argv[2])
    for letter, key in keys.items():
        value = globals()[letter]
        records.delete(key) if value is None else records.put(key, value)
END
}

# refused CODE CAUSE TABLE POSITION
refused() {
    expect "$1" "$READER" "$3" "$4"
    contains err "$2"
    equal "$(cat out)" ""
}

# damaged PYTHON CAUSE: after that edit, both the reader and zeck-db verify refuse the table.
damaged() {
    rm -f reversed-8.outcome.zdb
    build -g reversed 8
    edit reversed-8.outcome.zdb "$1"
    refused 4 "$2" reversed-8.outcome.zdb 1^8
    expect 4 zeck-db verify -d . --quiet -j 1
}

test_every_position_of_small_tables() {
    local table game
    for table in classic-1 reversed-33 reversed-misere-30 reversed-accelerated-31 \
        accelerated-misere-29 reversed-c1k2-45 accelerated-c3k3-misere-90 quilt-misere-25 \
        reversed-bins2-300 reversed-accelerated-bins3-60; do
        game=${table%-*}
        build -g "$game" --store outcome "${table##*-}"
        agrees "$table.outcome.zdb"
        build -g "$game" --store depth "${table##*-}"
        agrees "$table.depth.zdb"
    done
}

test_samples_of_tables_with_many_runs_and_frames() {
    build -g reversed --level 4 100
    agrees reversed-100.outcome.zdb 2000
    build -g classic --store depth --level 4 130
    agrees classic-130.depth.zdb 2000
    build -g accelerated --level 10 120
    agrees accelerated-120.outcome.zdb 2000
    build -g quilt --store depth --level 12 60
    agrees quilt-60.depth.zdb 2000
}

test_golden_tables() {
    local table
    for table in "$GOLDEN"/*.{outcome,depth}.zdb; do
        agrees "$table" 20000
    done
}

test_a_summary_answers_only_the_opening_position() {
    local table=$GOLDEN/reversed-accelerated-50.summary.zdb
    expect 0 "$READER" "$table" 34+13+3
    equal "$(cat out)" "$(row 34+13+3 loss -)"
    refused 3 "only the opening position" "$table" 1^50
    build -g classic --store summary 2
    expect 0 "$READER" classic-2.summary.zdb 1^2
    equal "$(cat out)" "$(zeck-query -d . -g classic -o position,outcome,depth 1^2)"
}

test_bad_positions() {
    local text
    build -g reversed 8
    refused 2 "has the total 9, not 8" reversed-8.outcome.zdb 8+1
    refused 2 "4 is not a piece of reversed" reversed-8.outcome.zdb 4^2
    for text in "" 3+5 8^1 8+1^0 2^2+2^2 F5; do
        refused 2 "not a canonical position" reversed-8.outcome.zdb "$text"
    done
}

test_renamed_and_truncated_tables() {
    local name
    build -g reversed 8
    for name in classic-8.outcome reversed-9.outcome reversed-8.depth; do
        cp reversed-8.outcome.zdb "$name.zdb"
        refused 4 "the header is that of reversed-8.outcome.zdb" "$name.zdb" 8
    done
    truncate -s -1 reversed-8.outcome.zdb
    refused 4 truncated reversed-8.outcome.zdb 8
}

test_damaged_headers() {
    damaged 'H = None' "no zeck header"
    damaged 'H[68] ^= 3' "fails its CRC"
    damaged 'H[5] = 2; seal(H)' "version is not 1"
    damaged 'H[7] = 1; seal(H)' "codec 1 does not suit"
    damaged 'H[59] += 1; seal(H)' "count of positions"
}

test_damaged_runs() {
    damaged 'R = None' "index 13 has no run"
    damaged 'R.append(0)' "index 13 has no run"
    damaged 'R[3] -= 1' "index 13 has no run"
    damaged 'R[1] = 64' "more than 32"
    damaged 'C = None' "chunk 0 is missing"
}

test_damaged_frames() {
    damaged 'R[11] = 16' "outside its chunk"
    damaged 'C.pop()' "outside its chunk"
    damaged 'C[-1] ^= 1' "fails its checksum"
    damaged 'C = frame(bytes(18))' "wrong size"
    damaged 'C = frame(bytes([0, 1, 8]))' "a frame's content has the wrong size for its positions"
    damaged 'C = frame(bytes([0, 1, 8, 31, 0]))' "a frame's content has the wrong size for its positions"
}

run_tests "$@"
