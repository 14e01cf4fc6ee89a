#!/usr/bin/env bash
# Builds the command line for ./verge. Usage: build.sh ROOT HOME JDK JDK_MAJOR SOURCE...
#
# Each build gets a folder of its own under HOME, so that it disturbs no running command. The file
# HOME/current names the folder and its sources' checksum, and is as old as that checksum.
set -eu
root=$1 home=$2 jdk=$3 major=$4
shift 4

if ! mkdir -p "$home" 2>/dev/null || [ ! -w "$home" ]; then
  echo "verge: it needs building, but $home is not writable. Run it once as that folder's owner."
  exit 2
fi

# The lock is a link whose text is its holder's process id.
until ln -s $$ "$home/lock" 2>/dev/null; do
  holder=$(readlink "$home/lock") || holder=
  if [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null && ! ps -p "$holder" >/dev/null 2>&1; then
    [ "$(readlink "$home/lock")" != "$holder" ] || rm -f "$home/lock"
  elif [ ! -L "$home/lock" ]; then
    touch "$home/next" # ends the script if the disk is full
  else
    [ -n "${waiting:-}" ] || echo "verge: waiting for another build (process $holder)"
    waiting=yes
    sleep 0.2
  fi
done
unfinished=
trap 'rm -rf "$home/lock" "$home/next" ${unfinished:+"$unfinished"}' EXIT

publish() {
  echo "$1 $checksum" >"$home/current.new"
  touch -r "$home/next" "$home/current.new"
  mv -f "$home/current.new" "$home/current"
}

touch "$home/next"
checksum=$(cd "$root" && find "${@#"$root"/}" -type f -exec cksum {} + 2>/dev/null | LC_ALL=C sort | cksum)
previous='' built=''
[ ! -f "$home/current" ] || read -r previous built <"$home/current"
if [ "$built" = "$checksum" ]; then
  publish "$previous"
  exit
fi

echo "verge: building with JDK $major${previous:+, because the sources have changed}..."
build=$(mktemp -d "$home/build-XXXXXX")
unfinished=$build
chmod a+rx "$build"
if ! (cd "$root" && JAVA_HOME=$jdk MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
  ./mvnw -B -q -pl cli -am package -Dmaven.test.skip -Dverge.lib="$build/lib") >"$home/build.log" 2>&1; then
  head -n 40 "$home/build.log"
  echo "verge: the build failed; its log is $home/build.log"
  exit 2
fi
mkdir "$build/verge"
mv "$build"/lib/dev.verge.* "$build/verge"
cp "$root/cli/target/verge-cli.jar" "$build/verge"
cp "$root/launcher/jvm.options" "$build"

java=("$jdk/bin/java" "@$build/jvm.options" -cp "$build/verge/*:$build/lib/*")

# Snappy's native library, which each reading of a Parquet file would otherwise unpack and compare.
(
  cd "$build" &&
    folder=org/xerial/snappy/native/$("${java[@]}" org.xerial.snappy.OSInfo) &&
    "$jdk/bin/jar" xf lib/org.xerial.snappy.*.jar "$folder/" &&
    mv "$folder" "native-$MACHTYPE"
) >>"$home/build.log" 2>&1 || true
rm -rf "$build/org"

# A rehearsal records the classes that the usual commands load. Without it they only start slower.
if [ "$major" -ge 25 ]; then
  record=-XX:AOTCacheOutput=$build/classes.aot
else
  record=-XX:ArchiveClassesAtExit=$build/classes.jsa
fi
{
  "${java[@]}" dev.verge.cli.launch.ClassUpgrade "$build"/lib/{info.picocli.picocli,org.ow2.asm.asm}-*.jar &&
    "${java[@]}" dev.verge.cli.launch.QuietEvents "$build"/lib/dev.hardwood.*.jar &&
    "${java[@]}" "$record" "-Dorg.xerial.snappy.lib.path=$build/native-$MACHTYPE" \
      dev.verge.cli.launch.Rehearsal "$root/examples/acc" "$root/launcher/drive.parquet"
} >>"$home/build.log" 2>&1 || rm -f "$build"/classes.*

unfinished=
publish "${build##*/}"
# The build before this one stays, for commands that are still running from it.
for old in "$home"/build-*; do
  [ "$old" = "$build" ] || [ "$old" = "$home/$previous" ] || rm -rf "$old"
done
