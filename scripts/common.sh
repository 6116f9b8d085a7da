# Shared by the other scripts. Everything here prints to standard error, since a picture may follow on
# standard output.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# With relative paths in its keys, the compiler cache serves any checkout.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

in_conda_environment() { [[ -n ${CONDA_PREFIX:-} && -x $CONDA_PREFIX/bin/antlr4 ]]; }

if in_conda_environment; then
  export CMAKE_PREFIX_PATH=$CONDA_PREFIX${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
fi

# Installs those of the named Debian packages that are missing. In a conda environment, conda has done it.
install_packages() {
  if in_conda_environment || ! command -v dpkg-query >/dev/null; then
    return
  fi
  local installed missing as_root=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
  mapfile -t missing < <(printf '%s\n' "$@" | grep -vxF "$installed")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}"
} >&2 </dev/null

# configure FOLDER [CMAKE OPTION...] installs what building needs, and sets up a build folder if there is none.
configure() {
  local packages
  mapfile -t packages <"$root/scripts/packages.txt"
  install_packages "${packages[@]}"
  if [[ ! -f $1/build.ninja && ! -f $1/Makefile ]]; then
    cmake -S "$root" -B "$1" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}"
  fi
} >&2 </dev/null

build_targets() {
  configure "$build"
  cmake --build "$build" --parallel "$(nproc)" --target "$@"
} >&2 </dev/null

# Adds the Python package to the build, for PYTHON if that is set. A plain build needs no Python headers.
enable_python_package() {
  install_packages pybind11-dev python3-dev python3-numpy python3-venv
  configure "$build"
  local setting settings=(SDLRENDER_PYTHON_PACKAGE:BOOL=ON)
  [[ -z ${PYTHON:-} ]] || settings+=("SDLRENDER_PYTHON:FILEPATH=$(command -v "$PYTHON")")
  for setting in "${settings[@]}"; do
    grep -qxF "$setting" "$build/CMakeCache.txt" || cmake -B "$build" -S "$root" "-D$setting"
  done
} >&2 </dev/null

# Open Image Denoise is optional, and Debian does not package it.
install_denoiser() {
  export SDLRENDER_OIDN=${SDLRENDER_OIDN:-$build/oidn}
  "$root/scripts/get-denoiser" "$SDLRENDER_OIDN"
} >&2 </dev/null

# Nor does it package Firefox's driver, or code-server. The tests that need one are skipped without it.
install_from_conda() {
  [[ -e $build/$1/bin/$1 ]] || micromamba create --quiet --yes --prefix "$build/$1" --channel conda-forge "$1"
} >&2 </dev/null

install_node() { command -v npm >/dev/null || install_packages npm; }

# Runs npm in the VS Code extension's folder, once the packages of its lock file are there.
in_extension() (
  install_node
  cd "$root/editors/vscode" || exit
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --prefer-offline >&2
  npm --loglevel warn "$@"
)

install_test_packages() {
  install_packages chromium-driver firefox-esr python3-selenium
  install_packages ffmpeg neovim openmpi-bin python3-ase python3-numpy python3-pil
}

# build_sanitized KIND TARGET... builds in build/KIND; cmake/sanitizers.cmake has the kinds.
build_sanitized() {
  install_packages clang libclang-rt-dev lld llvm
  CC=clang CXX=clang++ configure "$build/$1" -DSDLRENDER_SANITIZE="$1" -DSDLRENDER_INSTALL=OFF -DCMAKE_BUILD_TYPE=None
  cmake --build "$build/$1" --parallel "$(nproc)" --target "${@:2}"
  # A sanitizer's own status of 1 would pass for the refusal of a bad scene.
  export ASAN_OPTIONS=exitcode=66 UBSAN_OPTIONS=exitcode=66:print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1
} >&2 </dev/null
