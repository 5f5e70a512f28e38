#!/usr/bin/env bash
# Copies into an installation what it uses of the conda environment that it was built in, with the licences.
#   bundle.sh INSTALLATION ENVIRONMENT
set -euo pipefail
shopt -s nullglob

here=$(dirname "${BASH_SOURCE[0]}")
target=$1
prefix=$(realpath "$2")
taken=$(mktemp)
trap 'rm -f "$taken"' EXIT

# take PATH [DESTINATION]: both are relative, to the environment and to the installation.
take() {
    local destination=$target/${2:-$1}
    [[ ! -e $destination ]] || return 0
    mkdir -p "$(dirname "$destination")"
    cp --recursive --dereference "$prefix/$1" "$destination"
    find -L "$prefix/$1" -type f -exec realpath --relative-to "$prefix" {} + >>"$taken"
}

# What is loaded while running, and so does not show among the links.
for path in "$prefix"/lib/qt6/plugins/{platforms/libq{xcb,offscreen},imageformats/libq{jpeg,svg},iconengines/libqsvgicon}.so \
    "$prefix"/lib/qt6/plugins/{tls/libqopensslbackend,platforminputcontexts/libcomposeplatforminputcontextplugin}.so \
    "$prefix"/lib/libmkl_{def,mc3,avx*,vml_*}.so.? "$prefix"/lib/libssl.so.?; do
    take "${path#"$prefix/"}"
done
take fonts/DejaVuSans.ttf share/chainlook/bundled/fonts/DejaVuSans.ttf
take share/X11/xkb share/chainlook/bundled/xkb
take share/X11/locale share/chainlook/bundled/locale
cp "$here/fonts.conf" "$target/share/chainlook/bundled"
cp "$here/add-to-menu" "$target"

mapfile -t binaries < <(find "$target/bin" "$target/lib" -type f)
while read -r library; do
    take "lib/$library"
done < <(LD_LIBRARY_PATH=$prefix/lib ldd "${binaries[@]}" 2>/dev/null | grep -F "=> $prefix/" | awk '{print $1}' | sort -u)

for program in "$target"/bin/*; do
    # shellcheck disable=SC2016
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$program"
done
printf '[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\n' >"$target/bin/qt.conf"

field() {
    sed -n "s/^ \{1,4\}\"$1\": \"\(.*\)\",\?$/\1/p" "$2" | head -n 1
}

licences=$target/share/doc/chainlook/licences
mkdir -p "$licences"
cp "$here/third-party.md" "$licences/README.md"
# The headers of these are compiled into the programs.
sed -i 's/.*/"&"/' "$taken"
mapfile -t records < <(grep -lF --file "$taken" "$prefix"/conda-meta/*.json)
for record in "${records[@]}" "$prefix"/conda-meta/{cli11,libboost-headers,nlohmann_json}-*.json; do
    name=$(field name "$record")
    echo "| $name | $(field version "$record") | $(field build "$record") | $(field license "$record") |" >>"$licences/README.md"
    texts=$(field extracted_package_dir "$record")/info/licenses
    [[ ! -d $texts ]] || cp --recursive --dereference "$texts" "$licences/$name"
done
chmod -R a+rX "$target"
