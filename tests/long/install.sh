#!/bin/bash
# The last commit, installed each way that it is shipped, with the build tree removed.
source "$(dirname "$0")/../support/cli.sh"
source "$ROOT/tests/support/installed.sh"

clone() {
    [ -e "$ROOT/.git" ] || skip "this is no git checkout"
    git clone --quiet "file://$ROOT" "$1"
}

install_source_and_check() {
    expect 0 make -C source install PREFIX="$PWD/prefix"
    pip_install source
    rm -rf source
    use_prefix "$PWD/prefix"
    check_installed "$PWD/prefix" venv/bin/python
}

test_from_a_git_clone() {
    clone source
    install_source_and_check
}

test_from_the_source_archive() {
    clone checkout
    expect 0 make -C checkout dist
    tar -xf checkout/build/zeck-*.tar.gz
    rm -rf checkout
    mv zeck-* source
    install_source_and_check
}

# Unpacked, so as to need no root. tests/system/fresh.sh installs it with apt.
test_from_the_debian_package() {
    clone source
    expect 0 make -C source deb
    dpkg-deb --field source/build/zeck_*.deb Depends >depends
    for package in libc6 libzstd1 python3; do
        contains depends $package
    done
    dpkg-deb --extract source/build/zeck_*.deb root
    rm -rf source
    use_prefix "$PWD/root/usr"
    LD_LIBRARY_PATH=$PWD/root/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)
    export LD_LIBRARY_PATH PKG_CONFIG_PATH=$LD_LIBRARY_PATH/pkgconfig \
        PKG_CONFIG_SYSROOT_DIR=$PWD/root PYTHONPATH=$PWD/root/usr/lib/python3/dist-packages
    check_installed "$PWD/root/usr" /usr/bin/python3
}

run_tests "$@"
