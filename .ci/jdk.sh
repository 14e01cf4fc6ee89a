# shellcheck shell=bash
# Exports JAVA_HOME, after installing a JDK of 21 or newer if the machine has none.

# shellcheck source=launcher/jdk.sh
. launcher/jdk.sh
if ! (find_jdk 2>/dev/null); then
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p /opt/conda-jdk -c conda-forge 'openjdk>=21'
    JAVA_HOME=/opt/conda-jdk/lib/jvm
  else
    bash .ci/install openjdk-25-jdk-headless || bash .ci/install openjdk-21-jdk-headless
  fi
fi
find_jdk
export JAVA_HOME=$jdk
