#!/bin/sh
# The tests use the Chromium on the PATH, or else Debian's.
set -eu
if command -v chromium >/dev/null; then
    exit 0
fi
if command -v apt-get >/dev/null; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    exec $sudo apt-get install -y -qq --no-install-recommends chromium fonts-noto-color-emoji fonts-dejavu-core
fi
echo "Install Chromium, and run this again." >&2
exit 1
