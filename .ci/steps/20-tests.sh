# The README's test command, with the format and the static checks.
./mvnw -B --no-transfer-progress -Pchecks verify
