# The conformance cases, which are kept beside the repository. A topic a line.
topics=(
  stl
  online
  traps
  environment
  ltl3
  ltlf
  lookahead
  probability
  recordings
  machines
  dense
  hybrid
  logs
  bags
  gaps
  files
  terms
  vehicle
  objects
  prediction
)
command -v python3 >/dev/null || bash .ci/install python3
../shared/cases/run "${topics[@]}"
