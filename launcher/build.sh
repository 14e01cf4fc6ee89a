#!/usr/bin/env bash
# Makes what `verge` lacks: in a checkout a part's jars and its class cache, and in a release only the cache.
# Usage: build.sh ROOT HOME JDK JDK_MAJOR PART SOURCE...
#
# Each build gets a folder of its own under HOME, so that it disturbs no running command. The file
# HOME/current names the folder and its sources' checksum, and is as old as that checksum. For a
# release it is as old as the jars, since the JVM takes a cache only for jars with the times it saw.
set -eu
root=$1 home=$2 jdk=$3 jdk_major=$4 part=$5
shift 5
# shellcheck source=launcher/parts.sh
. "$root/launcher/parts.sh"
# A release can do without its cache, so it neither complains nor waits for one.
[ -f "$root/pom.xml" ] && checkout=true || checkout=false

if ! mkdir -p "$home" 2>/dev/null || [ ! -w "$home" ]; then
  ! $checkout || echo "verge: it needs building, but $home is not writable. Run it once as that folder's owner."
  exit 2
fi

# The lock is a link whose text is its holder's process id. All parts and JDKs share it, as they do Maven's folders.
lock=${home%/*}/lock
until ln -s $$ "$lock" 2>/dev/null; do
  holder=$(readlink "$lock") || holder=
  if [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null && ! ps -p "$holder" >/dev/null 2>&1; then
    [ "$(readlink "$lock")" != "$holder" ] || rm -f "$lock"
  elif [ ! -L "$lock" ]; then
    touch "$home/next" # ends the script if the disk is full
  else
    $checkout || exit 1
    [ -n "${waiting:-}" ] || echo "verge: waiting for another build (process $holder)"
    waiting=yes
    sleep 0.2
  fi
done
unfinished=
trap 'rm -rf "$lock" "$home/next" ${unfinished:+"$unfinished"}' EXIT

publish() {
  echo "$1 $checksum" >"$home/current.new"
  touch -r "$home/next" "$home/current.new"
  mv -f "$home/current.new" "$home/current"
}

previous='' built='' checksum=''
[ ! -f "$home/current" ] || read -r previous built <"$home/current"
if $checkout; then
  touch "$home/next"
  checksum=$(cd "$root" && find "${@#"$root"/}" -type f -exec cksum {} + 2>/dev/null | LC_ALL=C sort | cksum)
  if [ "$built" = "$checksum" ]; then
    publish "$previous"
    exit
  fi
else
  touch -r "$root/lib/$part/jars.list" "$home/next"
fi

build=$(mktemp -d "$home/build-XXXXXX")
unfinished=$build
chmod a+rx "$build"
log=$home/build.log
: >"$log"
if $checkout; then
  jars=$build
  echo "verge: building $part with JDK $jdk_major${previous:+, because the sources have changed}..."
  if ! package "$build/modules" "$part" package >"$log" 2>&1; then
    head -n 40 "$log"
    echo "verge: the build failed; its log is $log"
    exit 2
  fi
  arrange "$build/modules" "$part" "$jars"
  rm -rf "$build/modules"
else
  jars=$root/lib/$part
  [ ! -t 2 ] || echo "verge: preparing quick starts on JDK $jdk_major, once..."
fi
[ "$part" != cli ] || rehearse "$jars" "$build" >>"$log" 2>&1

unfinished=
publish "${build##*/}"
# The build before this one stays, for commands that are still running from it.
for old in "$home"/build-*; do
  [ "$old" = "$build" ] || [ "$old" = "$home/$previous" ] || rm -rf "$old"
done
