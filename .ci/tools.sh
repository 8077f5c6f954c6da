# Installs what ./dev and the checks need. Source it.

install_missing() {
    if ! command -v dpkg-query > /dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. It needs the like of: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2> /dev/null) == *'ok installed'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
}

# with_rust_for TARGET COMMAND...
# Where rustup cannot add the target, a second toolchain comes from conda-forge.
with_rust_for() {
    local target=$1 version=1.96.0
    if [[ -d $(rustc --print target-libdir --target "$target") ]] || rustup target add "$target"; then
        "${@:2}"
        return
    fi
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/modoki/rust-$version-$target
    [[ -x $prefix/bin/cargo ]] ||
        micromamba create -q -y -p "$prefix" -c conda-forge "rust=$version" "rust-std-$target=$version"
    PATH=$prefix/bin:$PATH "${@:2}"
}

# Mesa complains without it.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
