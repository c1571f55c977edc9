#!/usr/bin/env bash
# Tunes the schedules that use no model: see README.md beside this file.
#
#   models/tune_unguided.sh DATA OUT SECONDS [TAIL_SHARE]
#
# DATA holds the *-train folders. Each schedule gets SECONDS, and goes on from its log in OUT.
set -euo pipefail
project=$(realpath "$(dirname "$0")/..")
data=$(realpath "$1")
budget=$3
tail_share=${4:-0.3}
jobs=$(getconf _NPROCESSORS_ONLN)
mkdir -p "$2"
cd "$2"

if [ ! -d pools ]; then
  python "$project/benchmarks/encode_problems.py" --out isabelle-tff-train \
    "$data"/isabelle-{th0,th1,tf1}-train
  python "$project/benchmarks/tuning_pools.py" --out pools "$PWD/isabelle-tff-train" \
    "$data"/{chainy-train:300,mizar40-train:200,why3-fof-train:400} \
    "$data"/{bushy,coq,hol4-fof,isabelle-fo,tptp-fof,tptp-ueq}-train
fi

# tune SCHEDULE RUN_TIME LONG_RUNS
tune() {
  local problems
  mapfile -t problems <"pools/$1.txt"
  hammer tune "${problems[@]}" --out "$1.toml" --start "$1" --run-time "$2" --long-runs "$3" \
    --budget "$budget" --tail-share "$tail_share" --tier 10:1 --tier 15:2 --holdout 0 \
    --jobs "$jobs"
  # The keys s0, s1, ... belong to the strategies in strategies/retired.
  sed -E -i.bak 's/("|\[strategies\.)s([0-9]+("|\]))/\1t\2/g' "$1.toml"
}

tune unguided 0.05 0
tune unguided-soft-typed 0.07 0
tune unguided-sorted 0.06 0
tune unguided-large 0.06 0
tune unguided-applicative 0.04 0
tune unguided-applicative-large 0.05 0
tune equational 0.12 3

for schedule in unguided-soft-typed unguided-sorted unguided-large equational; do
  python "$project/benchmarks/interleave_schedules.py" "$schedule.toml" "$schedule" >turns.toml
  mv turns.toml "$schedule.toml"
done

# The slices of the typed schedule are short, since their variety counts for more.
quarter() { find "$data/$1" -name '*.p' | sort | awk "NR % 4 == $2"; }
mapfile -t typed < <(
  quarter hol4-th1-train 0
  quarter hol4-tf1-train 2
  grep -L -E '[$](int|rat|real)' "$data"/tptp-fool-train/*.p
)
hammer tune "$data"/{isabelle-th0,isabelle-th1,isabelle-tf1,hollight-th1,tptp-th0}-train \
  "${typed[@]}" --out typed.toml --start typed --start arithmetic --budget "$budget" \
  --run-time 0.05 --holdout 0 --jobs "$jobs"

# No training set of Isabelle's has numbers, so two without them stand in for its goals.
hammer tune "$data"/{why3-tfa,tptp-tfa,tptp-fool,isabelle-th0,isabelle-tf1}-train \
  --out arithmetic.toml --start arithmetic --budget "$budget" --run-time 0.15 --holdout 0 \
  --jobs "$jobs"
