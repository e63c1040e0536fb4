#!/usr/bin/env bash
# Runs the study in docs/study.md: benches/study.sh FOLDER
# It needs `alphametic` on the path, and resumes from the runs that are already in FOLDER.
set -euo pipefail
benches=$(dirname "$0")
folder=${1:?expected a folder for the runs}
mkdir -p "$folder"

# draw NAME FAMILY KNOBS…
draw() {
    alphametic instances "${@:2}" --seed 1 --format json > "$folder/$1.puzzles"
}

# run NAME PUZZLES OPTIONS…
run() {
    printf '\n# %s\n\n' "$1"
    alphametic compare --file "$folder/$2.puzzles" --save "$folder/$1.runs" "${@:3}" > /dev/null
}

# show NAME OPTIONS…
show() {
    alphametic report "$folder/$1.runs" --format markdown "${@:2}"
}

# ratios NAME BASELINE: the columns `speed`, `speed_low` and `speed_high` have them for each base.
ratios() {
    alphametic report "$folder/$1.runs" --by base --baseline "$2" --format csv
}

draw bases planted --base 8-24:2 --width 24 --count 20
run scaling bases --timeout 0.3 --engine 'dfs:prune=range|carry|forward|auto' \
    --engine 'sat:lattice=off|auto'
show scaling --by base --scaling "$folder/scaling.svg" --title "Sums of two 24-digit addends"
ratios scaling dfs:prune=range

draw decimal unique --addends 3 --width 8 --count 60
run sums decimal --timeout 1 --engine 'sat:sum=*,lattice=off'
show sums --baseline sat:sum=totalizer,lattice=off --cactus "$folder/cactus.svg"
alphametic inspect --file "$folder/decimal.puzzles" --engine 'sat:sum=*,lattice=off' \
    --samples 100 --table strength --format markdown

draw short unique --addends 3 --width 6 --count 60
run lattice short --timeout 0.3 --engine 'sat:sum=*,lattice=off|bounds|on|only'
show lattice --baseline sat:sum=totalizer,lattice=off

draw wide planted --base 8-20 --addends 2-4 --width 20 --count 20
run threshold wide --timeout 0.1 --engine 'sat:sum=totalizer|radix,lattice=off'
ratios threshold sat:sum=totalizer,lattice=off

draw large planted --base 12-48:6 --width 96 --count 100
run distinct large --timeout 0.3 --engine 'sat:distinct=pairwise|product,lattice=off'
ratios distinct sat:distinct=pairwise,lattice=off

draw mixed planted --base 10,16 --addends 2,3 --width 16 --count 20
run switches mixed --timeout 1 --engine sat:lattice=off --engine sat:merge=off,lattice=off \
    --engine sat:narrow=off,lattice=off --engine sat:cover=off,lattice=off \
    --engine sat:nines=on,lattice=off --engine sat:lattice=off,solver=batsat
show switches

draw products product --width 4 --multiplier 2-4 --count 20
run product products --timeout 2 --engine 'sat:product=*'
show product --rename sat sat:product=support

draw sample unique --addends 3 --width 6 --count 20
run solvers sample --timeout 2 --engine dfs:prune=range --engine dfs --engine sat \
    --engine smt:solver=z3 --engine pb:solver=clasp --engine cp:solver=gecode \
    --engine "program:command='$benches/cpsat.py',name=CP-SAT"
show solvers --baseline dfs:prune=range
