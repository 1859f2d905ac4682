#!/bin/sh
# Installs matrix-js-sdk in .tools/element. The tests use the Node on the PATH, or else conda-forge's or Debian's.
set -eu
PATH="$PWD/.tools/node/bin:$PATH"

has_node() {
    command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'
}

for conda in micromamba mamba conda; do
    if ! has_node && command -v $conda >/dev/null; then
        $conda create -q -y -p "$PWD/.tools/node" -c conda-forge nodejs=20 || true
        hash -r
    fi
done
if ! has_node && command -v apt-get >/dev/null; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo apt-get install -y -qq --no-install-recommends nodejs npm
fi
if ! has_node; then
    echo "Install Node 20 or later, with npm, and run this again." >&2
    exit 1
fi
mkdir -p .tools/element
cp tests/support/element/package.json tests/support/element/package-lock.json .tools/element
cd .tools/element
npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
