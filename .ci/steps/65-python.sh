# The wheel, installed outside the checkout and with no Java on the path: its tests, the manual's
# Python, the conformance cases, Ruff and mypy.
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

micromamba create -y -q -p "$scratch/tools" -c conda-forge \
  python=3.12 pip jpype1=1.7 pandas=3.0 pandas-stubs=3.0 scipy=1.18 pytest=9 mypy=1.20 ruff=0.16
wheel=$(PYTHON=$scratch/tools/bin/python python/build)
(
  unset JAVA_HOME
  export PATH=$scratch/tools/bin PYTHONDONTWRITEBYTECODE=1 RUFF_NO_CACHE=true
  command -v java && exit 1
  pip install --quiet --no-index --root-user-action=ignore "$wheel"

  cd "$root/python" || exit
  others=(../examples/python ../.ci/spot.py ../logs/src/test/python)
  ruff format --check --config pyproject.toml . "${others[@]}"
  ruff check --config pyproject.toml . "${others[@]}"
  mypy --cache-dir=/dev/null src tests ./*.py ../examples/python ../.ci/spot.py

  cd "$scratch" || exit
  pytest -q -p no:cacheprovider -c "$root/python/pyproject.toml" "$root/python/tests" "$root/examples/python"
  python "$root/python/tests/conformance.py" "$root/../shared/cases"
)
