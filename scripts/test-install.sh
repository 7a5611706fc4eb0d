#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from git, and grades with each.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir class
cp -r "$root/submissions/daisies/correct-python" class/

grades_in_full() {
  "$1" grade daisies class --out "$(mktemp -d "$work/out.XXXX")" --json |
    node -e 'assert.equal(JSON.parse(fs.readFileSync(0)).submissions[0].score, 100)'
}

(cd "$root" && npm pack --silent --pack-destination "$work" > /dev/null)
if tar -tzf gridgrade-*.tgz | grep '^package/submissions/'; then exit 1; fi
npm install --silent --global --ignore-scripts --prefix "$work/global" ./gridgrade-*.tgz
grades_in_full global/bin/gridgrade
global/bin/gridgrade init own > /dev/null
global/bin/gridgrade verify own > /dev/null
global/bin/gridgrade pack grid-scan --for student > /dev/null
node grid-scan-student/check.mjs "$root/submissions/grid-scan/correct-python" > /dev/null
echo "The tarball works."

echo '{ "private": true }' > package.json
npm install --silent "git+file://$root"
grades_in_full node_modules/.bin/gridgrade
echo "The git URL works."
