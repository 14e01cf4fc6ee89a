# watch against Mosquitto: its tests, and the commands in the manual.
bash .ci/install mosquitto mosquitto-clients
./mvnw -B -q -pl testbed -am test -Dmosquitto=/usr/sbin/mosquitto -Dtest=MosquittoTest -Dsurefire.failIfNoSpecifiedTests=false

root=$PWD
scratch=$(mktemp -d)
trap '[ ! -f "$scratch/mosquitto.pid" ] || kill "$(cat "$scratch/mosquitto.pid")"; rm -rf "$scratch"' EXIT
cd "$scratch" || exit
ln -s "$root/examples" .
"$root/.ci/block" mqtt-example
USER=$(id -un) "$root/.ci/block" mosquitto
"$root/.ci/block" mqtt-watch
