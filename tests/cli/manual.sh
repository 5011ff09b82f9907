#!/bin/bash
# The man pages and bash completion, against each command's --help.
source "$(dirname "$0")/../support/cli.sh"
source "$ROOT/tools/completion.bash"

COMMANDS=(zeck-build zeck-query zeck-db zeck-study zeck-serve)

# Every option that the text on standard input mentions, long or short.
options_named() {
    grep -oE -- '(^|[ *([])(--[a-z][a-z-]*|-[a-z]\b)' | tr -d ' *([' | sort -u
}

# offered WORD...: what Tab offers for the last word of a command line.
offered() {
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY=()
    _zeck "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_each_man_page_describes_the_options_and_subcommands_of_the_help() {
    local command subcommand
    for command in "${COMMANDS[@]}"; do
        local page=$ROOT/docs/man/$command.1.scd
        equal "$(grep '^\*-' "$page" | options_named)" "$("$command" --help | options_named)"
        for subcommand in $(offered "$command" ''); do
            grep -q "^\*$subcommand\*" "$page" || fail "$page lacks $subcommand"
        done
    done
}

test_the_examples_of_the_man_pages_run() {
    local command
    for command in "${COMMANDS[@]}"; do
        # shellcheck disable=SC2016  # a fence, not a command
        sed -n '/^```$/,/^```$/{/^```/!p}' "$ROOT/docs/man/$command.1.scd" >examples
        contains examples "$command"
        expect 0 bash -e -o pipefail examples
    done
}

test_every_long_option_of_the_help_is_completed() {
    local command subcommand
    for command in "${COMMANDS[@]}"; do
        for subcommand in '' $(offered "$command" ''); do
            offered "$command" "$subcommand" --
        done | options_named >completed
        equal "$(<completed)" "$("$command" --help | options_named | grep -e --)"
    done
}

test_subcommands_and_their_own_options_are_completed() {
    equal "$(offered zeck-db '')" "list verify count export"
    equal "$(offered zeck-db -g quilt v)" verify
    equal "$(offered zeck-db verify '')" ""
    equal "$(offered zeck-db verify --s)" "--store --sample --seed"
    equal "$(offered zeck-db export --s)" --store
}

test_zeck_study_is_offered_exactly_the_options_that_each_command_takes() {
    equal "$(offered zeck-study '')" "winners lengths random triples build-up grundy strategy graph map check play"
    local subcommand option options
    options=$(zeck-study --help | options_named | grep -e -- | grep -vxE -e '--(help|version)')
    for subcommand in $(offered zeck-study ''); do
        # Each run stops before any work, at an argument that is no n and no position.
        for option in $options; do
            expect 2 zeck-study "$subcommand" "$option" 0 0
            grep -q "does not take" err || echo "$option"
        done >taken
        equal "$(offered zeck-study "$subcommand" -- | options_named | grep -xF -e "$options")" "$(<taken)"
    done
}

# A refusal lists the columns that would do.
test_zeck_study_is_offered_exactly_the_columns_that_an_option_takes() {
    local line words
    for line in {winners,lengths,random,build-up,grundy}' --plot p.svg --y' {winners,lengths,build-up,grundy}' --bfile'; do
        read -ra words <<<"zeck-study $line"
        expect 2 "${words[@]}" nothing -g reversed 1..2
        equal "$(offered "${words[@]}" '' | xargs -n 1 | sort)" "$(sed 's/.*one of://' err | xargs -n 1 | sort)"
    done
}

test_values_are_completed() {
    equal "$(offered zeck-build -g reversed-m)" reversed-misere
    equal "$(offered zeck-build --store = d)" depth
    equal "$(offered zeck-build --store =)" "summary outcome depth"
    equal "$(offered zeck-query -o position,o)" position,outcome
    equal "$(offered zeck-db export --only '')" "win loss"
    equal "$(offered zeck-study lengths --show l)" longest
    equal "$(offered zeck-db -j '')" ""
    equal "$(offered zeck-db --json l)" list
}

# Each gets past the command line, to where a table is missing.
test_every_value_that_is_completed_is_accepted() {
    local line value words
    for line in 'zeck-query -g' 'zeck-query -g classic -o' 'zeck-query -g classic --list' \
        'zeck-db verify --store' 'zeck-db export -g classic '{--format,--only}; do
        read -ra words <<<"$line"
        [ "$(offered "${words[@]}" '')" ] || fail "nothing is offered after $line"
        for value in $(offered "${words[@]}" ''); do
            expect 3 "${words[@]}" "$value" 1
        done
    done
}

run_tests "$@"
