#!/bin/sh
# Builds Element's interface in .tools/screens, and installs Debian's Chromium if there is none on the PATH.
set -eu
PATH="$PWD/.tools/node/bin:$PATH"

if ! command -v chromium >/dev/null; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo apt-get install -y -qq --no-install-recommends chromium fonts-noto-color-emoji fonts-noto-core
fi
mkdir -p .tools/screens
cp tests/screens/element/* .tools/screens
cd .tools/screens
cmp -s package-lock.json installed.json || npm ci --legacy-peer-deps --ignore-scripts --no-audit --no-fund --loglevel=error
cp package-lock.json installed.json
node build.js
