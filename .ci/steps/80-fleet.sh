# A cluster of separate processes loses a TaskManager. docs/fleet.md has the full form, with ten.
./mvnw -B -q -pl fleet -am test dependency:build-classpath -Dmdep.outputFile=target/lab.classpath \
  -Dkills=1 -Dtest=ClusterTest -Dsurefire.failIfNoSpecifiedTests=false
touch fleet/target/lab.classpath

# The manual's commands, through the launcher.
command -v kcat >/dev/null || bash .ci/install kcat
scratch=$(mktemp -d)
set -m
.ci/block fleet-servers >"$scratch/servers" &
servers=$!
trap 'kill -- -$servers; wait; rm -rf "$scratch"' EXIT
.ci/block fleet-logs
until grep -q ready "$scratch/servers"; do
  kill -0 $servers
  sleep 0.5
done
.ci/block fleet-topic
TMPDIR=$scratch .ci/block fleet-cluster

# No other command has Flink on its class path.
VERGE_OPTS=-XshowSettings:properties ./verge --version >"$scratch/settings" 2>&1
grep -q picocli "$scratch/settings"
[ "$(grep -c 'org.apache.flink' "$scratch/settings")" = 0 ]
