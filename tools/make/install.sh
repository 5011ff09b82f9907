#!/bin/bash
# install.sh install|uninstall: the one list of what is installed. Run by make.
set -euo pipefail
: "${BUILD:?}" "${VERSION:?}" "${SONAME:?}" "${COMMANDS:?}" "${PREFIX:?}" "${LIBDIR:?}" "${DESTDIR=}"
action=$1
umask 022

# place MODE SOURCE TARGET
place() {
    if [ "$action" = install ]; then
        install -D -m "$1" -T "$2" "$DESTDIR$3"
    else
        rm -f "$DESTDIR$3"
    fi
}

# link NAME TARGET: makes TARGET a link to NAME, beside it.
link() {
    if [ "$action" = install ]; then
        ln -sfT "$1" "$DESTDIR$2"
    else
        rm -f "$DESTDIR$2"
    fi
}

# zstd and zlib are not named under Requires.private, or pkg-config would want their -dev packages
# even for a shared link. Outside /usr, the run path spares the user ldconfig and LD_LIBRARY_PATH.
pkg_config_file() {
    local run_path=" -Wl,-rpath,\${libdir}"
    [ "$PREFIX" != /usr ] || run_path=
    cat <<END
prefix=${PREFIX// /\\ }
libdir=${LIBDIR// /\\ }
includedir=\${prefix}/include

Name: zeck
Description: Reads tablebases of the Zeckendorf game and its variants
Version: $VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir}$run_path -lzeck
Libs.private: -lzstd -lz -lm -pthread
END
}

# These paths are written into zeck.pc, where they must mean the same from any folder.
if [[ $PREFIX != /* || $LIBDIR != /* ]]; then
    echo "PREFIX and LIBDIR must start with /, unlike $PREFIX and $LIBDIR" >&2
    exit 2
fi

completions=$PREFIX/share/bash-completion/completions
place 644 tools/completion.bash "$completions/zeck-build"
for command in $COMMANDS; do
    place 755 "$BUILD/bin/$command" "$PREFIX/bin/$command"
    place 644 "$BUILD/man/$command.1" "$PREFIX/share/man/man1/$command.1"
    [ "$command" = zeck-build ] || link zeck-build "$completions/$command"
done

place 644 query/zeck.h "$PREFIX/include/zeck.h"
place 644 format/base/zeck_types.h "$PREFIX/include/zeck_types.h"
place 644 "$BUILD/lib/libzeck.a" "$LIBDIR/libzeck.a"
place 644 "$BUILD/lib/$SONAME" "$LIBDIR/$SONAME"
link "$SONAME" "$LIBDIR/libzeck.so"
place 644 /dev/stdin "$LIBDIR/pkgconfig/zeck.pc" <<<"$(pkg_config_file)"

place 755 tools/checker/repeat.sh "$PREFIX/share/doc/zeck/tools/checker/repeat.sh"
place 755 tools/cluster/submit.sh "$PREFIX/share/zeck/submit.sh"
place 644 tools/cluster/build.sbatch "$PREFIX/share/zeck/build.sbatch"
while read -r page; do
    place 644 "$page" "$PREFIX/share/doc/zeck/$page"
done < <(find ./*.md docs tools/example/*.* tools/checker/*.c -type f ! -path 'docs/man/*')

if [ "$action" = uninstall ]; then
    for folder in "$DESTDIR$PREFIX"/share/{,doc/}zeck; do
        [ ! -d "$folder" ] || find "$folder" -type d -empty -delete
    done
fi
