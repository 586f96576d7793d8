#!/usr/bin/env bash
# Prints a hash of every digit of some runs with landings, throttles, bulges and full relativity.
set -euo pipefail
cd "$(dirname "$0")"

for integrator in leapfrog rk4 wisdom-holman adaptive; do
    for run in 'landings.toml --until 60 --every 1.3' 'sky.toml --until 2000-03-01 --every 7d'; do
        read -ra words <<<"$run --integrator $integrator"
        echo "$(nebula simulate "${words[@]}" --quiet 2>/dev/null | sha256sum | cut -c 1-32) ${words[*]}"
    done
done
nebula simulate saved-landings.toml --until 60 --quiet 2>/dev/null | sha256sum | cut -c 1-32
