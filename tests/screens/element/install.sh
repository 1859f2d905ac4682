#!/bin/sh
# Builds Element's interface in .tools/screens.
set -eu
PATH="$PWD/.tools/node/bin:$PATH"

mkdir -p .tools/screens
cp tests/screens/element/* .tools/screens
cd .tools/screens
cmp -s package-lock.json installed.json || npm ci --legacy-peer-deps --ignore-scripts --no-audit --no-fund --loglevel=error
cp package-lock.json installed.json
node build.js
