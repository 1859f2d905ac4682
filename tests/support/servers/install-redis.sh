#!/bin/sh
# The tests use the redis-server on the PATH, or else conda-forge's or Debian's.
set -eu
if command -v redis-server >/dev/null || [ -x .tools/redis/bin/redis-server ]; then
    exit 0
fi
for conda in micromamba mamba conda; do
    if command -v $conda >/dev/null && $conda create -q -y -p "$PWD/.tools/redis" -c conda-forge redis-server; then
        exit 0
    fi
done
if command -v apt-get >/dev/null; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    exec $sudo apt-get install -y -qq redis-server
fi
echo "Install redis-server, and run this again." >&2
exit 1
