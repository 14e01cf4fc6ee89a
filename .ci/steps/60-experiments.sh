# Drives in the real SUMO, and runs the forecast through its launcher.
bash .ci/install sumo libfreetype6 fontconfig fonts-dejavu-core
./mvnw -B -q -pl experiments -am test -Dsumo -Dtest='PolicyComparisonTest#sumo*' -Dsurefire.failIfNoSpecifiedTests=false

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$PWD
cd "$scratch" || exit
ln -s "$root/examples" "$root/../shared/data/weather/narvik_hourly.csv" .
"$root/.ci/block" experiments
for name in robot cruise cruise-hard attack forecast; do
  [ -s "results/$name.png" ]
done

# The learned model's rows follow those of the two baselines, and must have the least score.
awk -F'|' '/base rate/ { base = $5 + 0 } /persistence/ { same = $5 + 0 }
  /learned model/ && $5 + 0 < base && $5 + 0 < same { wins++ } END { exit wins != 2 }' results/forecast.md
