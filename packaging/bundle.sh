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
    "$prefix"/lib/libmkl_{def,avx2,avx512,vml_def,vml_cmpt,vml_avx2,vml_avx512,intel_thread}.so.? "$prefix"/lib/libssl.so.?; do
    take "${path#"$prefix/"}"
done
take fonts/DejaVuSans.ttf share/chainlook/bundled/fonts/DejaVuSans.ttf
take share/X11/xkb share/chainlook/bundled/xkb
take share/X11/locale share/chainlook/bundled/locale
cp "$here/fonts.conf" "$target/share/chainlook/bundled"
cp "$here/add-to-menu" "$target"

# Then all that those need in turn. A library with several names is copied once.
declare -A copies
mapfile -t pending < <(find "$target/bin" "$target/lib" -type f)
while ((${#pending[@]} > 0)); do
    for name in $(patchelf --print-needed "${pending[0]}"); do
        for path in "$prefix"/lib/{,pulseaudio/}"$name"; do
            own=${path#"$prefix/"}
            [[ -e $path && ! -e $target/$own ]] || continue
            real=$(realpath "$path")
            if [[ -v copies[$real] ]]; then
                ln --symbolic --relative "${copies[$real]}" "$target/$own"
            else
                take "$own"
                copies[$real]=$target/$own
                pending+=("$target/$own")
            fi
        done
    done
    pending=("${pending[@]:1}")
done
ln --symbolic --force libgomp.so.1 "$target/lib/libiomp5.so"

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
cp --recursive "$prefix"/share/licenses/{gcc-libs,libstdc++} "$licences"
sed -i 's/.*/"&"/' "$taken"
mapfile -t records < <(grep -lF --file "$taken" "$prefix"/conda-meta/*.json)
# Three of these are headers that are compiled into the programs, and FreeType keeps its texts in a package of its own.
for record in "${records[@]}" "$prefix"/conda-meta/{cli11,freetype,libboost-headers,nlohmann_json}-*.json; do
    name=$(field name "$record")
    echo "| $name | $(field version "$record") | $(field build "$record") | $(field license "$record") |" >>"$licences/README.md"
    texts=$(field extracted_package_dir "$record")/info/licenses
    [[ ! -d $texts ]] || cp --recursive --dereference "$texts" "$licences/$name"
done
chmod -R a+rX "$target"
