# Generated C: the conformance cases against Java, the CMake and C++ files, and a 32-bit ARM build.
bash .ci/install cmake make g++ qemu-user gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
./mvnw -B -q -pl codegen -am test -Dcases="$PWD/../shared/cases" -Dtest=ConformanceTest -Dsurefire.failIfNoSpecifiedTests=false

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$PWD examples=$PWD/examples
./verge generate "$examples/embedded/deadline.verge" --out "$scratch/deadline"
ln -s "$examples" "$scratch"
(cd "$scratch" && "$root/.ci/block" replay)
cd "$scratch/deadline" || exit
strict=(-Wall -Wextra -Werror -pedantic)

g++ -std=c++11 "${strict[@]}" -I. "$examples/embedded/main.cpp" build/libdeadline_monitor.a -o wrapped
./wrapped >entries
grep -q '^500 ms: responds.late$' entries

# The 500 ms statechart takes under 2 KB of code and constants, and under 128 bytes of state.
arm=(arm-linux-gnueabihf-gcc -std=c99 "${strict[@]}" -Os -fno-pic)
"${arm[@]}" -c deadline_monitor.c deadline_replay.c
code=$(arm-linux-gnueabihf-size deadline_monitor.o | awk 'NR == 2 { print $4 }')
state=$(arm-linux-gnueabihf-nm -S -t d deadline_replay.o | awk '$4 == "m" { print $2 + 0 }')
echo "on ARM: $code bytes of code, $state bytes of state"
[ "$code" -lt 2048 ]
[ "$state" -lt 128 ]

"${arm[@]}" -static deadline_monitor.o deadline_replay.o verge/replay.c -lm -o replay
status=0
qemu-arm replay "$examples/response/late.csv" >on-arm || status=$?
[ $status = 1 ]
grep -q $'^2.500000000\tenter\tresponds.late$' on-arm
build/deadline_replay "$examples/response/late.csv" >on-host || status=$?
cmp on-arm on-host
