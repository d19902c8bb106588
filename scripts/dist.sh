#!/usr/bin/env bash
# Builds release archives, and their checksums, into a folder.
# Usage: [VERSION=v1.2.3] scripts/dist.sh FOLDER [SYSTEM/PROCESSOR...]
set -euo pipefail

mkdir -p "${1:?name the folder to write to}"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- {linux,windows,darwin}/{amd64,arm64}
cd "$(dirname "$0")/.."

version=${VERSION:-$(git describe --tags --always --dirty)}
if [[ ! $version =~ ^[A-Za-z0-9._+-]+$ ]]; then
  echo "The version '$version' cannot be part of a file name. Set VERSION." >&2
  exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CGO_ENABLED=0 LC_ALL=C TZ=UTC
umask 022

# The licences of what is linked in ask to travel with the programs.
notices() {
  local module dir
  {
    echo "Go $(go env GOROOT)"
    go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u
  } | while read -r module dir; do
    printf '==== %s ====\n\n' "$module"
    find "$dir/" -maxdepth 1 -type f \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' \) -print0 | sort -z | xargs -0 -r cat
    echo
  done
}

archives=()
for platform in "$@"; do
  export GOOS=${platform%/*} GOARCH=${platform#*/}
  name=shaderport-$version-${GOOS/darwin/macos}-$GOARCH
  shipped=(LICENSE README.md docs examples)
  [ "$GOOS" != linux ] || shipped+=(scripts/setup.sh)

  # The pattern takes in the worker only on Linux.
  go build -trimpath -ldflags "-s -w -X main.release=$version" -o "$work/$name/" ./cmd/...
  git ls-files -z "${shipped[@]}" | xargs -0 cp --parents -t "$work/$name"
  notices >"$work/$name/THIRD-PARTY-LICENSES"
  find "$work/$name" -exec touch -d "@$(git log -1 --format=%ct)" {} + # so that one commit gives the same bytes

  if [ "$GOOS" = windows ]; then
    archives+=("$name.zip")
    rm -f "$out/$name.zip"
    (cd "$work" && find "$name" -type f | sort | zip -qX "$out/$name.zip" -@)
  else
    archives+=("$name.tar.gz")
    tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -c "$name" | gzip -n >"$out/$name.tar.gz"
  fi
  echo "$out/${archives[-1]}"
done
(cd "$out" && sha256sum "${archives[@]}" >SHA256SUMS)
