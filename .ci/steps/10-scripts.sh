# Lints the shell scripts.
bash .ci/install shellcheck
shellcheck --shell=bash --external-sources verge launcher/*.sh launcher/release python/build bench/run fleet/lab logs/fuzz examples/experiment examples/mqtt/run .ci/run .ci/install .ci/block .ci/*.sh .ci/steps/*.sh
