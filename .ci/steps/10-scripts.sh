# Lints the shell scripts.
bash .ci/install shellcheck
shellcheck --shell=bash --external-sources verge launcher/*.sh bench/run logs/fuzz examples/experiment .ci/run .ci/install .ci/*.sh .ci/steps/*.sh
