# The README's test command, with the format and the static checks.
MAVEN_ARGS='-B --no-transfer-progress -Pchecks' .ci/block tests
