# The three ways to install: a clone, the release archive, and the library in a project of its own.
bash .ci/install zsh
root=$PWD
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT

# The oldest JDK that Verge supports, beside the one that CI runs on.
oldest=${JDK_21:-$root/target/jdk-21/lib/jvm}
[ -x "$oldest/bin/java" ] || micromamba create -y -q -p "$root/target/jdk-21" -c conda-forge openjdk=21
grep -q '^JAVA_VERSION="21' "$oldest/release"

# The README's example, on snow, with the command that is given.
main_job() {
  local code=0
  "$@" check "$root"/examples/acc/{acc.verge,drive.csv} --context "$root/examples/acc/snow.csv" >"$scratch/report" || code=$?
  [ $code = 1 ]
  grep -q '2 episodes' "$scratch/report"
}

# The clone's first build leaves out the parts that checking does not need.
git clone -q "file://$root" "$scratch/clone"
main_job "$scratch/clone/verge"
[ ! -e "$scratch/clone/agent/target" ]
[ ! -e "$scratch/clone/fleet/target" ]

# The archive comes from this checkout, whose modules are compiled already.
archive=$(.ci/block release)
export HOME_OF_MAVEN=$HOME HOME="$scratch/my home"
unset XDG_CACHE_HOME
mkdir -p "$HOME/.local/bin"
PATH=$HOME/.local/bin:$PATH
cd "$HOME" || exit
ln -s "$archive" .
"$root/.ci/block" unpack
release=$(echo "$HOME"/verge-*/bin)
release=${release%/bin}
chmod -R a-w "$release"
touch "$scratch/installed"

# On both JDKs it starts from its class cache, and says nothing on standard error.
for jdk in "$JAVA_HOME" "$oldest"; do
  main_job env JAVA_HOME="$jdk" VERGE_OPTS=-Xlog:class+load verge 2>errors
  grep -q 'CheckCommand source: shared objects file' "$scratch/report"
  [ ! -s errors ]
done
main_job env XDG_CACHE_HOME=/dev/null/none verge
"$root/.ci/block" agent
"$root/.ci/block" fleet-logs
[ -z "$(find "$release" -cnewer "$scratch/installed")" ]

# No library is under the GPL alone, or under a licence that is not known.
if grep -hiE 'GPL|GNU|unknown' "$release"/licences/*.txt | grep -vE 'Apache|MIT|BSD|EPL|Eclipse'; then exit 1; fi

# Each licence that NOTICE names comes with its text.
awk '/ Copyright / { sub(/ +Copyright .*/, ""); print $NF }' "$release/NOTICE" | while read -r licence; do
  grep -qi 'as is' "$release/licences/texts/$licence.txt"
done

# shellcheck disable=SC2016 # for the inner shells
{
  bash -c '. "$0"; COMP_WORDS=(verge check --ht) COMP_CWORD=2 COMP_LINE="verge check --ht"; _complete_verge 2>/dev/null
    [ "${COMPREPLY[*]}" = --html ]' "$release/completion/verge"
  zsh -fc '. "$1"; [[ $_comps[verge] == *_complete_verge* ]]' zsh "$release/completion/verge"
}

# The sample project has a local repository of its own, so that Verge is installed in no other.
ls "$release"/maven/dev/verge/verge-core/*/*-{sources,javadoc}.jar >/dev/null
chmod -R u+w examples
mvn() {
  HOME=$HOME_OF_MAVEN "$root/mvnw" -B -Dmaven.repo.local="$scratch/m2" -Dmaven.repo.local.tail="$HOME_OF_MAVEN/.m2/repository" "$@"
}
export -f mvn
export root scratch
"$root/.ci/block" embedding
"$oldest/bin/java" -jar examples/embedding/target/cruise.jar | grep -q 'recorded: VIOLATED'
if find examples/embedding/target/lib -type f |
  grep -vE '/(verge-core|antlr4-runtime|asm|z3-turnkey|turnkey-support|jspecify|commons-(statistics|numbers|rng)-[a-z-]+)-[0-9]'; then
  echo "core brings in more than docs/install.md says"
  exit 1
fi
