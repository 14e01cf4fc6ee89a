# Compares the automata with Spot's.
if ! command -v ltlcross >/dev/null; then
  [ -x target/spot/bin/ltlcross ] || micromamba create -y -q -p "$PWD/target/spot" -c conda-forge spot
  PATH=$PATH:$PWD/target/spot/bin
fi
command -v python3 >/dev/null || bash .ci/install python3
python3 .ci/spot.py
