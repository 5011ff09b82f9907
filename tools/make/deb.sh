#!/bin/bash
# Packs what `make install` installs, and the Python package, as a Debian package. Run by make.
set -euo pipefail
: "${BUILD:?}" "${VERSION:?}" "${SONAME:?}"
umask 022

architecture=$(dpkg-architecture -qDEB_HOST_ARCH)
libdir=/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)
python_dir=/usr/lib/python3/dist-packages/zeck
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/zeck

DESTDIR=$root PREFIX=/usr LIBDIR=$libdir tools/make/install.sh install
install -D -m 644 -t "$root$python_dir" tools/python/zeck/*.py tools/python/zeck/py.typed
binaries=("$root"/usr/bin/* "$root$libdir/$SONAME")
strip --strip-unneeded "${binaries[@]}"
strip --strip-debug "$root$libdir/libzeck.a"
gzip -9n "$root"/usr/share/man/man1/*

mkdir "$root/DEBIAN"
(cd "$root" && find usr -type f -exec md5sum {} +) >"$root/DEBIAN/md5sums"
echo "libzeck ${SONAME##*.} zeck (>= $VERSION)" >"$root/DEBIAN/shlibs"
echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
printf '#!/bin/sh\nrm -rf %s/__pycache__\n' "$python_dir" >"$root/DEBIAN/prerm"
chmod 755 "$root/DEBIAN/prerm"

# dpkg-shlibdeps works only in a source package, and an empty control file makes one.
touch "$work/debian/control"

# Only zeck-build-mpi needs MPI, so that is no more than suggested.
mpi=$root/usr/bin/zeck-build-mpi
mapfile -t essential < <(printf '%s\n' "${binaries[@]}" | grep -vxF "$mpi")
libraries=$(cd "$work" && dpkg-shlibdeps -O "${essential[@]}")
suggested="libzstd-dev, zlib1g-dev, lmdb-utils, parallel"
[ ! -e "$mpi" ] || suggested+=", openmpi-bin"

cat >"$root/DEBIAN/control" <<END
Package: zeck
Version: $VERSION
Architecture: $architecture
Maintainer: The zeck project
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, python3 (>= 3.10)
Recommends: gnuplot-nox | gnuplot, graphviz, python3-numpy
Suggests: $suggested
Section: math
Priority: optional
Description: tablebases for the Zeckendorf game and its variants
 Solves every position of a game, stores the answers and queries them.
 Holds the commands zeck-build, zeck-query, zeck-db, zeck-study and zeck-serve,
 the C library libzeck with its headers, and the Python package zeck.
END
dpkg-deb --root-owner-group --build "$root" "$BUILD/zeck_${VERSION}_$architecture.deb"
