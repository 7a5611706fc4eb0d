#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image.
set -euo pipefail

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates curl util-linux {{packages}}

# The base image's own Node is too old.
if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null; then
  version=v20.20.2
  case "$(uname -m)" in aarch64) arch=arm64 ;; *) arch=x64 ;; esac
  curl -fsSL "https://nodejs.org/dist/$version/node-$version-linux-$arch.tar.gz" |
    tar -xz -C /usr/local --strip-components=1 --no-same-owner
fi
