#!/bin/bash
# The last commit on fresh Debian machines, which shows that the lists of packages are complete,
# and that it works on arm64.
# Needs root, debootstrap and a Debian mirror. Each machine is a chroot in a scratch folder.
source "$(dirname "$0")/../support/cli.sh"

# inside MACHINE COMMANDS: runs them there, with mounts and processes that end with them.
inside() {
    unshare --mount --pid --fork --mount-proc="$1/proc" chroot "$1" \
        env -i PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive \
        bash -ec "mount -t devpts -o ptmxmode=666 devpts /dev/pts; mount -t tmpfs tmpfs /dev/shm; $2" ||
        fail "on the $1's machine: $2"
}

# bare_machine MACHINE: the least that Debian installs, and the source in /zeck.
bare_machine() {
    debootstrap --variant=minbase bookworm "$1"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$1/usr/sbin/policy-rc.d" # no daemons
    echo 127.0.0.1 localhost >"$1/etc/hosts"
    git -C "$ROOT" archive --prefix=zeck/ HEAD | tar -xC "$1"
    inside "$1" 'apt-get update'
}

test_the_source_on_one_machine_and_its_package_on_another() {
    bare_machine user
    cp -a user developer

    inside developer 'apt-get install -y --no-install-recommends make'
    inside developer "cd /zeck && make -j$(nproc) setup demo && make -j$(nproc) setup test deb"
    cp developer/zeck/build/zeck_*.deb user
    rm -rf developer

    inside user 'apt-get install -y --no-install-recommends /zeck_*.deb
        zeck-build -g classic 5 && python3 -c "import zeck"'
    inside user 'apt-get install -y --no-install-recommends gcc libc6-dev pkgconf
        source /zeck/tests/support/cli.sh && source /zeck/tests/support/installed.sh
        check_installed /usr python3
        apt-get purge -y zeck'
    equal "$(find user/usr -name '*zeck*')" ""
}

test_arm64_builds_the_same_values_and_each_reads_the_others_files() {
    local cross=aarch64-linux-gnu table game n store options
    bare_machine arm
    inside arm "dpkg --add-architecture arm64 && apt-get update
        apt-get install -y --no-install-recommends make gcc-$cross libc6-dev-arm64-cross qemu-user \
            {pkgconf,libzstd-dev,zlib1g-dev}:arm64
        make -C /zeck -j$(nproc) CC=$cross-gcc AR=$cross-ar OBJCOPY=$cross-objcopy \
            PKG_CONFIG=$cross-pkg-config"

    local on_arm=(chroot arm qemu-aarch64)
    for table in {classic,reversed,reversed-accelerated-misere}' '{'300 outcome','170 depth'} \
        {'accelerated 200','tribonacci 300','reversed-c2k1 400','quilt 90'}' '{outcome,depth}; do
        read -r game n store <<<"$table"
        options=(-g "$game" "$n" --store "$store")
        expect 0 zeck-build "${options[@]}" -d arm/ours
        "${on_arm[@]}" /zeck/build/bin/zeck-build "${options[@]}" -d /theirs | cmp - out

        options+=(--format raw)
        expect 0 zeck-db export "${options[@]}" -d arm/ours
        zeck-db export "${options[@]}" -d arm/theirs | cmp - out
        "${on_arm[@]}" /zeck/build/bin/zeck-db export "${options[@]}" -d /theirs | cmp - out
        "${on_arm[@]}" /zeck/build/bin/zeck-db export "${options[@]}" -d /ours | cmp - out
    done
}

run_tests "$@"
