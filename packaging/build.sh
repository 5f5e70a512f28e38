#!/usr/bin/env bash
# Builds a package into the folder OUT.
#   packaging/build.sh archive OUT   a folder that runs wherever it is unpacked, as a .tar.zst
#   packaging/build.sh conda OUT     a conda package; OUT is then a channel to install it from
set -euo pipefail

[[ $# == 2 && $1 =~ ^(archive|conda)$ ]] || { sed -n '2,4s/^# //p' "$0" >&2; exit 2; }
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
run=$here/../run
mkdir -p "$2"
out=$(cd "$2" && pwd)

tool() {
    CHAINLOOK_ENVIRONMENT=$here/environment.yml CHAINLOOK_DEPS=${here%/*}/.deps/packaging "$run" exec "$@"
}

version=$(sed -n 's/^project(Chainlook VERSION \([0-9.]*\).*/\1/p' "$here/../CMakeLists.txt")
if [[ $1 == conda ]]; then
    CHAINLOOK_VERSION=$version tool rattler-build build --recipe "$here/recipe.yaml" --channel conda-forge --output-dir "$out"
    exit
fi

name=chainlook-$version-linux-x86_64
stage=$(mktemp -d "$out/.stage-XXXXXX")
trap 'rm -rf "$stage"' EXIT
"$run" --version >&2
"$run" exec cmake --install "$here/../build" --prefix "$stage/$name" --component Unspecified --strip >/dev/null
tool "$here/bundle.sh" "$stage/$name" "$("$run" exec printenv CHAINLOOK_PREFIX)"
tool tar --create --use-compress-program 'zstd -9 -T0' --owner 0 --group 0 --file "$out/$name.tar.zst" -C "$stage" "$name"
echo "$out/$name.tar.zst"
