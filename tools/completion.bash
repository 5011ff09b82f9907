# shellcheck shell=bash
# Bash completion for the commands. Subcommands and options are read from --help.

# In a help text, a subcommand is a word on a line that starts with two spaces, above the options.
_zeck_subcommands() {
    "$1" --help | sed -n '/^ *-/q; s/^  \([a-z][a-z-]*\)  .*/\1/p'
}

# _zeck_options COMMAND SUBCOMMAND: a line such as "verify:" says whose options follow.
_zeck_options() {
    "$1" --help | awk -v subcommand="$2" '
        /^[a-z][a-z, -]*:$/ { skip = $0 !~ "(^| )" subcommand "[,: ]" }
        /^ *-/ && !skip { sub(/^ */, ""); sub(/  .*/, ""); print }' | grep -oE -- '--[a-z-]+'
}

# _zeck_columns SUBCOMMAND OPTION: those that zeck-study can draw, or list in a b-file.
_zeck_columns() {
    case $1 in
    winners) echo winner m positions edges ;;
    lengths) echo shortest longest shortest_formula longest_bound ;;
    build-up) echo winner ;;
    grundy) echo grundy largest ;;
    esac
    case $1\ $2 in
    winners\ --y) echo share ;;
    lengths\ --y) echo golden_bound ;;
    random\ --y) echo mean deviation skewness kurtosis player1 ;;
    esac
}

# _zeck_values COMMAND OPTION SUBCOMMAND: fails if the option takes no value.
_zeck_values() {
    case ${1##*/}\ $2 in
    *\ -g | *\ --game)
        echo classic{,-misere} {reversed,accelerated,reversed-accelerated}{,-misere} \
            {,reversed-}{,accelerated-}{tribonacci,c2k1}{,-misere} {,accelerated-}quilt{,-misere} \
            reversed-{,accelerated-}bins{3,4,5}{,-misere}
        ;;
    *\ --store) echo summary outcome depth ;;
    *\ --simd) echo portable avx2 avx512 ;;
    *\ --list) echo high-first low-first pieces ;;
    *\ --format) echo tsv csv jsonl raw ;;
    *\ --show) echo shortest longest ;;
    zeck-study\ --y | zeck-study\ --bfile) _zeck_columns "$3" "$2" ;;
    zeck-db\ --only) echo win loss ;;
    zeck-query\ -o | zeck-query\ --only) echo position outcome depth move next ;;
    *\ -*) "$1" --help | grep -qE -- "^ +(-., )?$2(, --[a-z-]+)? [^ ]" ;;
    *) return 1 ;;
    esac
}

_zeck() {
    local command=${1/#\~/$HOME} word=$2 option=$3 subcommands subcommand='' words typed
    command=${command%-mpi} # the same options, without starting MPI
    # Bash makes three words of --store=depth.
    [ "$option" != = ] || option=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$word" != = ] || word=

    case $option in
    -d | --db) compopt -o dirnames; return ;;
    --plot | --rows | --export) compopt -o default; return ;;
    esac

    subcommands=$(_zeck_subcommands "$command")
    for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $subcommand || $'\n'$subcommands$'\n' != *$'\n'"$typed"$'\n'* ]] || subcommand=$typed
    done

    if words=$(_zeck_values "$command" "$option" "$subcommand"); then
        # In a list of columns, only the last is being typed.
        typed=${word%"${word##*,}"}
        mapfile -t COMPREPLY < <(compgen -P "$typed" -W "$words" -- "${word##*,}")
        return
    fi

    if [[ $word == -* ]]; then
        words=$(_zeck_options "$command" "$subcommand")
    elif [ -z "$subcommand" ]; then
        words=$subcommands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _zeck zeck-build zeck-build-mpi zeck-query zeck-db zeck-study zeck-serve
