#!/usr/bin/env bash
# Prints what `nebula` makes of a file. A format's .expected files are this, as of its release.
set -euo pipefail
here=$(dirname "$0")

if grep -q '^\[\[body' "$1"; then
    for integrator in euler leapfrog rk4 wisdom-holman adaptive; do
        nebula simulate "$1" --quiet --integrator "$integrator" --until 30 | tail -n +2
    done
else
    nebula sample "$1" --directions "$here/directions.csv" | cut -d , -f 4- | sha256sum
    nebula sample "$1" --directions "$here/directions.csv" | sed -n 2,4p
    table=$(mktemp)
    nebula props "$1" --quiet -o "$table" >/dev/null
    wc -l <"$table"
    sha256sum <"$table"
    rm "$table"
fi
