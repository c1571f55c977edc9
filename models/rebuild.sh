#!/usr/bin/env bash
# Trains the shipped models and tunes the shipped schedules again: see README.md beside this file.
#
#   models/rebuild.sh DATA OUT [SECONDS]
#
# DATA holds the *-train folders. SECONDS is the budget of each tuning run (default: 400).
set -euo pipefail
project=$(realpath "$(dirname "$0")/..")
data=$(realpath "$1")
budget=${3:-400}
jobs=$(getconf _NPROCESSORS_ONLN)
mkdir -p "$2"
cd "$2"

mizar_credit="The problems are MPTP2078 (Alama, Heskes, Kühlwein, Tsivtsivadze and Urban) and \
DeepMath's Mizar40 data (Kaliszyk, Urban and co-authors), both made from the Mizar Mathematical \
Library (GPL 3 or CC BY-SA 3.0)"
hol4_credit="GRUNGE (Brown, Gauthier, Kaliszyk, Sutcliffe and Urban), made from HOL4 and under \
its licence"

python "$project/benchmarks/pad_problems.py" "$data/hol4-fof-train" --out hol4-padded
small=("$data/bushy-train" "$data/hol4-fof-train")
large=("$data/chainy-train" hol4-padded)

train() { hammer train --jobs "$jobs" "$@"; }

# tune SCHEDULE POOL FLAGS...: goes on from the shipped schedule, and adds its proofs to the pool.
tune() {
  hammer tune "${@:3}" --out "$1.toml" --start "$1" --budget "$budget" --run-time 0.07 \
    --holdout 0 --jobs "$jobs"
  train --out "$2" --replay "$1.toml.log" --loops 0 --holdout 0 --set proofs_per_problem=4
}

# models A|B|final: the halves stand in for a final model while its schedules are tuned.
models() {
  local part=(--holdout 0)
  case $1 in A) part=(--fold 1/2) ;; B) part=(--fold 2/2) ;; esac
  train --out "mizar-$1" "${part[@]}" --strategy "$project/models/mizar/strategy.toml" \
    --also mizar-proofs --also mizar40 --set learning_rate=0.18 --set negatives=500 \
    --credit "$mizar_credit." --export "$1/mizar"
  train --out "general-$1" "${part[@]}" --strategy "$project/models/general/strategy.toml" \
    --also mizar-proofs --also mixed-proofs --preset general --set learning_rate=0.16 \
    --credit "$mizar_credit, and $hol4_credit." --export "$1/general"
  train --out "premises-$1" "${part[@]}" --strategy "$project/models/mizar/strategy.toml" \
    --method premises --also mizar-proofs --library "$data/chainy-train" \
    --library "$data/bushy-train" --credit "$mizar_credit." --export "$1/premises"
}

tune unguided mixed-proofs "${small[@]}"
tune unguided-large mixed-proofs "${large[@]}"
train "$data/bushy-train" --out mizar-proofs --strategy unguided.toml --time-limit 1 --loops 0 \
  --holdout 0
train "$data/mizar40-train" --out mizar40 --strategy "$project/models/mizar/strategy.toml" \
  --work-limit 40000 --guidance none coop --loops 1 --only-open --holdout 0

for _ in 1 2; do
  models A
  models B
  mizar=(--model mizar=mizar-A,mizar-B --model premises=premises-A,premises-B)
  tune mizar mizar-proofs "$data/bushy-train" "${mizar[@]}"
  tune mizar-large mizar-proofs "$data/chainy-train" "${mizar[@]}"
  tune general mixed-proofs "${small[@]}" --model general=general-A,general-B
  tune general-large mixed-proofs "${large[@]}" --model general=general-A,general-B
done

# The typed schedule has no models. Its slices are short, since their variety counts for more.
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

models final
train "$data/bushy-train" --out mzr02-loop --strategy mzr02 --guidance none coop --loops 5 \
  --work-limit 60000 --skip-easy 2000 --holdout 0 --credit "$mizar_credit." --export final/mzr02
