# shellcheck shell=bash
# What the tests that need a Debian system of their own share. They need root.

((EUID == 0)) || { echo 'debootstrap and chroot need root' && exit 1; }

# make_debian FOLDER [OPTION]... installs the least that Debian 12 can be.
make_debian() {
    debootstrap --variant=minbase "${@:2}" bookworm "$1" ${CUPPER_DEBIAN_MIRROR:+"$CUPPER_DEBIAN_MIRROR"} >"$1.log" 2>&1 ||
        { tail "$1.log" && return 1; }
    cp /etc/hosts "$1/etc/hosts"
}

# inside FOLDER COMMAND... runs the command in that system, with none of this one's environment but a proxy.
# The mounts are in a namespace that ends with the command, so removing the folder never reaches into them.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -ec 'mount -t proc proc "$1/proc"; mount -t sysfs -o ro sysfs "$1/sys"; exec chroot "$@"' sh "$1" \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin ${http_proxy:+"http_proxy=$http_proxy"} "${@:2}"
}

# apt_inside FOLDER PACKAGE...
apt_inside() {
    inside "$1" apt-get -qq update
    inside "$1" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Dpkg::Use-Pty=0 install --no-install-recommends \
        "${@:2}" >/dev/null
}

# in_turn TITLE COMMAND... is a check that ends before the next begins. Its output is long, and a cause comes last.
in_turn() {
    check "$1" show_the_end "${@:2}"
    wait
}

show_the_end() {
    "$@" 2>&1 | tail -n 55
}
