#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image.
set -euo pipefail

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates curl util-linux {{packages}}

# The base image's own JUnit 5 is too old for today's tests.
jars=({{jars}})
for jar in "${jars[@]}"; do
  IFS=: read -r group name version <<< "$jar"
  curl -fsSL --retry 3 --create-dirs -o "/usr/share/java/$name.jar" \
    "https://repo.maven.apache.org/maven2/${group//.//}/$name/$version/$name-$version.jar"
done

# So is its Node.
if ! node -e 'process.exit(parseInt(process.versions.node) >= 24 ? 0 : 1)' 2>/dev/null; then
  releases=https://nodejs.org/dist/latest-v24.x
  case "$(uname -m)" in aarch64) arch=arm64 ;; *) arch=x64 ;; esac
  archive=$(curl -fsSL --retry 3 "$releases/SHASUMS256.txt" | grep -o "node-v[0-9.]*-linux-$arch\.tar\.gz$")
  curl -fsSL --retry 3 "$releases/$archive" | tar -xz -C /usr/local --strip-components=1 --no-same-owner
fi

modules=({{modules}})
if [ ${#modules[@]} -gt 0 ]; then npm install --global "${modules[@]}"; fi
