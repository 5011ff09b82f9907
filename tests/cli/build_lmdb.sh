#!/bin/bash
# zeck writes LMDB's pages by itself, so hold its files to the real library.
# shellcheck source=tests/support/builder.sh
. "$(dirname "$0")/../support/builder.sh"

# figures FILE PATTERN: what mdb_stat says of the records' tree.
figures() {
    mdb_stat -n "$1" | sed -n "s/^ *\($2\): //p"
}

# suits_lmdb DEPTH GAME N STORE [OPTION...]
suits_lmdb() {
    local depth=$1 file=db/$2-$3.$4.zdb
    rm -rf db copy
    mkdir copy
    expect 0 zeck-build -d db -g "$2" "$3" --store "$4" "${@:5}"
    equal "$(figures "$file" 'Tree depth')" "$depth"
    equal $((4096 * (2 + $(figures "$file" '.* pages' | paste -sd +)))) "$(stat -c %s "$file")"

    mdb_dump -n "$file" | mdb_load -n "copy/${file#db/}" 2>/dev/null
    equal "$(figures "copy/${file#db/}" Entries)" "$(figures "$file" Entries)"
    expect 0 zeck-db verify -d copy

    # Finds each record by its key, then splits pages all over the tree.
    /usr/bin/python3 - "$file" <<'PYTHON'
import lmdb, sys
with lmdb.open(sys.argv[1], subdir=False, lock=False, map_size=1 << 30) as env:
    with env.begin(write=True) as txn:
        records = list(txn.cursor())
        assert all(txn.get(key) == value for key, value in records)
        for key, value in records:
            assert txn.put(key, value)
        for number in range(3000):
            assert txn.put(b"D" + number.to_bytes(8, "big"), bytes(200))
PYTHON
    expect 0 zeck-db verify -d db
}

test_a_table_of_one_leaf() {
    suits_lmdb 1 reversed 100 summary
    suits_lmdb 1 reversed 8 outcome
    suits_lmdb 1 accelerated 60 depth
}

test_trees_with_branches() {
    suits_lmdb 2 reversed 150 outcome --level 4
    suits_lmdb 3 reversed 330 outcome --level 4
}

test_the_smallest_tables_take_three_pages() {
    expect 0 zeck-build -d db -g reversed 1 40
    equal "$(stat -c %s db/* | xargs)" "12288 12288"
}

run_tests "$@"
