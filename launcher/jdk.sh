# shellcheck shell=bash
# find_jdk sets jdk, jdk_version and jdk_major: to JAVA_HOME if that is a JDK of 21 or newer, else
# to the newest that is installed. With none, it says what to install and exits. With the argument
# `java`, a runtime that has no compiler will do.

consider_jdk() {
  [ -x "$1/bin/$jdk_tool" ] && [ -r "$1/release" ] || return 0
  local name value
  while IFS='=' read -r name value; do
    [ "$name" = JAVA_VERSION ] || continue
    value=${value//\"/}
    if [ "${value%%[!0-9]*}" -gt "$jdk_major" ]; then
      # shellcheck disable=SC2034 # for the caller
      jdk=$1 jdk_version=$value jdk_major=${value%%[!0-9]*}
    fi
    break
  done <"$1/release"
}

# shellcheck disable=SC2120 # most callers want the default
find_jdk() {
  jdk='' jdk_major=20 jdk_tool=${1:-javac}
  [ -z "${JAVA_HOME:-}" ] || consider_jdk "$JAVA_HOME"
  [ -z "$jdk" ] || return 0

  local folder rest=$PATH: user=${HOME:-/nonexistent}
  while [ -n "$rest" ]; do
    folder=${rest%%:*} rest=${rest#*:}
    [[ $folder != /* ]] || consider_jdk "${folder%/bin}"
  done
  for folder in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    "$user"/{.sdkman/candidates/java,.jdks,.asdf/installs/java,.local/share/mise/installs/java}/* \
    {,"$user"}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    consider_jdk "$folder"
  done
  [ -z "$jdk" ] || return 0

  # Last, because it forks: a link on the PATH to a JDK in some other place.
  folder=$(readlink -f "$(command -v "$jdk_tool")" 2>/dev/null) && consider_jdk "${folder%/bin/*}"
  [ -z "$jdk" ] || return 0
  printf '%s\n' >&2 'verge: found no JDK of version 21 or newer. Install one (25 is the fastest):' \
    '  Debian, Ubuntu: apt install openjdk-25-jdk-headless (or openjdk-21-jdk-headless)' \
    '  Fedora:         dnf install java-latest-openjdk-devel' \
    '  macOS:          brew install openjdk' \
    '  Others:         unpack one from https://adoptium.net and set JAVA_HOME to its folder'
  exit 2
}
