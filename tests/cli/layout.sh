#!/bin/bash
# Each rule that `make lint` holds the folders to can fail, under the project's own table.
source "$(dirname "$0")/../support/cli.sh"

# source_file PATH INCLUDE...
source_file() {
    mkdir -p "$(dirname "$1")"
    printf '#include %s\n' '<stdio.h>' "${@:2}" >"$1"
}

sound_tree() {
    install -D -t tools/make "$ROOT/tools/make/folders.txt"
    source_file format/base/error.h
    source_file format/game/game.h '"format/base/error.h"'
    source_file format/codec/codec.c '<zstd.h>' '"format/game/game.h"'
    source_file format/table/table.h
    source_file query/zeck.h
    source_file query/reader.h
    source_file query/command/main.c '"query/zeck.h"'
    source_file tools/study/study.h
    source_file tools/study/commands/replay.c '"tools/study/study.h"'
    source_file tools/db/main.c '"query/zeck.h"' '"format/table/table.h"'
    expect 0 "$ROOT/tests/lint/layout.py"
}

# refused MESSAGE PATH INCLUDE...: that file, added to a sound tree, is its only fault.
refused() {
    sound_tree
    source_file "${@:2}"
    expect 1 "$ROOT/tests/lint/layout.py"
    contains err "$1"
    equal "$(wc -l <err)" 1
    rm "$2"
}

test_includes_follow_the_table() {
    local message="does not let it include"
    refused "$message format/table/table.h" format/game/new.c '"format/table/table.h"'
    refused "$message ../table/table.h" format/game/new.c '"../table/table.h"'
    refused "$message zstd.h" format/table/new.c '<zstd.h>'
    refused "$message query/reader.h" tools/db/new.c '"query/reader.h"'
    refused "$message query/reader.h" tools/study/commands/new.c '<query/reader.h>'
    refused "$message format/game/game.h" query/command/new.c '"format/game/game.h"'
}

test_no_file_is_loose_or_in_an_unlisted_folder() {
    refused "its folder has no line" format/new.c
    refused "its folder has no line" tools/unlisted/new.c
}

test_a_folder_has_at_most_22_files() {
    for i in {1..21}; do source_file "format/base/file$i.c"; done
    refused "format/base: has 23 source files" format/base/new.c
}

test_no_two_modules_share_a_name() {
    refused "tools/db/game: has the same name as format/game/game" tools/db/game.c
}

test_no_two_modules_include_each_other() {
    source_file format/game/new.h '"format/game/game.h"'
    refused "format/game/game and format/game/new include each other" format/game/game.c '"format/game/new.h"'
}

test_make_lint_runs_the_check() {
    expect 0 make -C "$ROOT" --dry-run BUILD="$PWD/build" LINTED= lint
    contains out tests/lint/layout.py
}

run_tests "$@"
