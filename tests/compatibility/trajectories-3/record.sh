#!/usr/bin/env bash
# Prints a hash of every digit of some runs with the tree, swarms, breakups and craters.
set -euo pipefail
cd "$(dirname "$0")"

run() {
    echo "$(nebula simulate "$@" --quiet --rocks 2>/dev/null | sha256sum | cut -c 1-32) ${*:2}"
}

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
{
    echo 'name,mass,radius,x,y,z,vx,vy,vz'
    for ((i = 1; i <= 400; ++i)); do
        echo "$i,${i}e24,2e9,$((i * 7919 % 3001))e8,$((i * 104729 % 2003))e8,$((i % 97))e9,$((i % 13))e3,$((i % 11))e3,$((i % 7))"
    done
} >"$folder/crowd.csv"

run "$folder/crowd.csv" --set system.gravity=tree --set system.softening=1e9 --step 1d --until 20d
run swarms.toml --until 0.6 --every 0.25
run breakups.toml --until 2.5 --every 1.1
run saved-breakups.toml --until 2.5
