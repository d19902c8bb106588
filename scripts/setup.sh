#!/usr/bin/env bash
# Installs what drawing needs on Debian or Ubuntu, and with --test or --bench, what the tests or the benchmarks need too.
# It installs only what is missing, and says so first.
set -euo pipefail

data=${XDG_DATA_HOME:-$HOME/.local/share}/shaderport
wgpu_version=27.0.4.0
packages=(
  libegl1 libegl-mesa0 libgl1 libgles2 libgl1-mesa-dri # GLSL, and Ebitengine's OpenGL
  libvulkan1 mesa-vulkan-drivers                       # WGSL
  glslang-tools
  xvfb libxcursor1 libxi6 libxinerama1 libxrandr2 libxext6 libxrender1 # Ebitengine's display
)

has() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
  local missing=() name
  for name in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$name:$(dpkg --print-architecture)" "$name:all" 2>/dev/null)" = installed ] || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_wgpu() {
  [ ! -e "${SHADERPORT_WGPU:-$data/wgpu/lib/libwgpu_native.so}" ] || return 0
  local tool
  mkdir -p "$data"
  rm -rf "$data/wgpu" # whatever an interrupted run left
  for tool in micromamba mamba conda; do
    if has "$tool"; then
      echo "Installing wgpu-native $wgpu_version from conda-forge into $data/wgpu"
      "$tool" create -y -q -p "$data/wgpu" --override-channels -c conda-forge "wgpu-native=$wgpu_version" >/dev/null
      return
    fi
  done
  install_packages ca-certificates curl unzip
  echo "Installing wgpu-native $wgpu_version from its makers' release into $data/wgpu"
  curl -fsSL -o "$data/wgpu.zip" "https://github.com/gfx-rs/wgpu-native/releases/download/v$wgpu_version/wgpu-linux-$(uname -m)-release.zip"
  unzip -q "$data/wgpu.zip" lib/libwgpu_native.so -d "$data/wgpu"
  rm "$data/wgpu.zip"
}

install_tint() {
  local dir
  dir=$(dirname "$0")/../internal/testkit/tint
  [ ! -e "$dir/node_modules/webgpu/package.json" ] || return 0
  has node || install_packages nodejs
  has npm || install_packages npm
  echo "Installing Tint with npm into $dir/node_modules"
  npm install --prefix "$dir" --ignore-scripts --no-package-lock --no-audit --no-fund --silent
}

install_chromium() {
  local name
  for name in chromium chromium-browser google-chrome google-chrome-stable; do
    if has "$name"; then return; fi
  done
  if has dpkg-query; then
    as_root apt-get update -qq
    # Ubuntu has no such package: its Chromium is a snap.
    if [ -n "$(apt-cache madison chromium)" ]; then
      install_packages chromium
      return
    elif has snap; then
      echo "Installing Chromium with snap"
      as_root snap install chromium
      return
    fi
  fi
  echo "The tests need Chromium or Chrome. Install either, and put it on PATH." >&2
  return 1
}

if has dpkg-query; then
  install_packages "${packages[@]}"
else
  echo "This is not Debian or Ubuntu, so no packages are installed. \`shaderport doctor\` says what is missing."
fi
install_wgpu
if [ "${1:-}" = --test ]; then
  has mcs || install_packages mono-mcs # parses the generated C#
  install_tint
  install_chromium
elif [ "${1:-}" = --bench ]; then
  has spirv-cross || install_packages spirv-cross
  [ -x /usr/bin/time ] || install_packages time # reads peak memory
fi
