#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a release archive and with go install, and uses each as a user would.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset SHADERPORT_GPU # each install must find its own worker
export CGO_ENABLED=0

# Usage: try PROGRAM EXAMPLES
try() (
  cd "$(mktemp -d -p "$work")"
  "$1" --version | grep -F "$revision"
  "$1" doctor | grep -F "$(dirname "$1")/shaderport-gpu"
  "$1" convert "$2" --to glsl,glsl-es,wgsl,kage -o out | tail -n 1
  "$1" check "$2" --from out --goldens "$2/goldens" | tail -n 1
)

git clone -q "file://$checkout" "$work/clone"
cd "$work/clone"
git tag -l | xargs -r git tag -d >/dev/null # so that both versions name the revision
revision=$(git rev-parse --short=7 HEAD)

archive=$(env -u VERSION scripts/dist.sh "$work/dist" "linux/$(go env GOARCH)")
(cd "$work/dist" && sha256sum --quiet -c SHA256SUMS)
mkdir "$work/unpacked here"
tar -xzf "$archive" -C "$work/unpacked here" --strip-components=1

GOBIN=$work/gobin go install -trimpath -buildvcs=true ./cmd/... # the default, unless GOFLAGS turns it off
cp -r examples "$work/examples"
cd "$work"
rm -rf clone # neither may need it

echo "From the release archive:"
try "$work/unpacked here/shaderport" "$work/unpacked here/examples"
echo "From go install:"
try "$work/gobin/shaderport" "$work/examples"
