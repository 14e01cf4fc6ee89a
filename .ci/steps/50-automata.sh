# Compares the automata with those of Spot.
if ! command -v ltlcross >/dev/null; then
  [ -x target/spot/bin/ltlcross ] || micromamba create -y -q -p "$PWD/target/spot" -c conda-forge spot
  PATH=$PATH:$PWD/target/spot/bin
fi
command -v python3 >/dev/null || bash .ci/install python3
python3 .ci/spot.py

# Z3 is loaded for no ordinary requirement, and for primes only until their summary is cached.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
printf 'time,x,y,exist\n0,1,2,1\n1,2,3,0\n' >"$scratch/log.csv"
solver() {
  XDG_CACHE_HOME=$scratch VERGE_OPTS=-Xlog:class+load ./verge check -f "$1" "$scratch/log.csv" --allow-open >"$scratch/out"
  if grep -q com.microsoft.z3.Native "$scratch/out"; then echo loaded; else echo idle; fi
}
[ "$(solver 'G (exist -> y >= x^2 / (2 * 0.65 * 9.81)) & G (x > 0 & x < y) & F |x - y| < 0.1')" = idle ]
[ "$(solver 'G y >= 1.0 * x')" = idle ]
[ "$(solver "G |x' - x| <= 1")" = idle ]
[ "$(solver "G x' >= x & F x == 2")" = loaded ]
[ "$(solver "G x' >= x & F x == 2")" = idle ]
