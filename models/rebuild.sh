#!/usr/bin/env bash
# Trains the shipped models and tunes the schedules that use them: see README.md beside this file.
#
#   models/rebuild.sh DATA OUT STAGE...
#
# DATA holds the problem sets, and OUT is the folder in which tune_unguided.sh has run. A stage is
# `collect`, the number of a loop, `final` or `mzr02`. A step that has ended is not run again.
set -euo pipefail
project=$(realpath "$(dirname "$0")/..")
data=$(realpath "$1")
jobs=$(getconf _NPROCESSORS_ONLN)
cd "$2"
mkdir -p steps lists

mizar_credit="MPTP2078 (Alama, Heskes, Kühlwein, Tsivtsivadze and Urban) and DeepMath's Mizar40 \
data (Kaliszyk, Urban and co-authors), both made from the Mizar Mathematical Library (GPL 3 or CC \
BY-SA 3.0)"
other_credit="GRUNGE (Brown, Gauthier, Kaliszyk, Sutcliffe and Urban), made from HOL4 and under \
its licence; the TPTP library (Sutcliffe and the authors named in each file), which has the \
problems of Isabelle and HOL Light; and goals of Coq's standard library and of Why3's examples, \
under those projects' licences"
libraries=(--group 'mizar=bushy-*,chainy-*,mizar40-*' --group 'hol=hol4-*,hollight-*'
  --group 'isabelle=isabelle-*' --group 'tptp=tptp-*' --group 'coq=coq-*' --group 'why3=why3-*')
# Some training problems are other encodings of the theorems that the models are measured on.
mapfile -t excluded < <(find "$data" -maxdepth 1 -name '*-dev' | sed 's/^/--exclude=/')

# step NAME COMMAND...: keeps the output in steps/NAME.log, and its wall, user and system seconds in
# steps/NAME.
step() {
  local TIMEFORMAT='%0R %0U %0S'
  [ -f "steps/$1" ] && return
  echo "$(date +%T) $1"
  { time "${@:2}" >>"steps/$1.log" 2>&1; } 2>"steps/$1.draft"
  mv "steps/$1.draft" "steps/$1"
}

train() { hammer train --jobs "$jobs" "$@"; }
record() { train --preset universal --loops 0 --holdout 0 --set proofs_per_problem=4 "$@"; }
helper() { python "$project/benchmarks/$1.py" "${@:2}"; }

sort_problems() {
  helper tuning_pools --out lists/mizar "$data"/{bushy-train,chainy-train:600,mizar40-train:200}
  helper tuning_pools --out lists "$PWD/isabelle-tff-train" "$data"/why3-fof-train:400 \
    "$data"/{hol4-fof,isabelle-fo,tptp-fof,tptp-th0,hollight-th1}-train \
    "$data"/isabelle-{th0,th1,tf1}-train "$data"/hol4-{tf1,th1}-train:350
}

# attempt SCHEDULE PROBLEMS...
attempt() { record --out proofs --strategy "$1" --work-limit 150000 "${@:2}"; }

collect() {
  local schedule problems
  step sort sort_problems
  step replay-unguided record --out proofs --replay unguided-soft-typed.toml.log \
    --replay unguided-large.toml.log --replay unguided-sorted.toml.log
  for schedule in unguided{,-soft-typed,-large,-sorted,-applicative,-applicative-large} typed; do
    mapfile -t problems <"lists/$schedule.txt"
    step "attempt-$schedule" attempt "$schedule" "${problems[@]}"
  done
  step attempt-mizar40 record --out mizar40 "$data/mizar40-train" --sample 12000 \
    --strategy unguided-soft-typed --work-limit 50000
  step sort-coq helper tuning_pools --out lists/coq "$data/coq-train"
  for schedule in unguided-applicative{,-large}; do
    mapfile -t problems <"lists/coq/$schedule.txt"
    step "attempt-coq-$schedule" attempt "$schedule" "${problems[@]}"
  done
}

# The Mizar schedules go on from unguided logs, so they can take unguided slices too.
write_starts() {
  [ -f mizar.toml.log ] || cp unguided-soft-typed.toml.log mizar.toml.log
  [ -f mizar-large.toml.log ] || cp unguided-large.toml.log mizar-large.toml.log
  cp lists/mizar/mizar.txt mizar.txt
  cp lists/mizar/mizar-large.txt mizar-large.txt
  helper guided_starts unguided-soft-typed mizar --model mizar mizar general >mizar.start
  helper guided_starts unguided-large mizar-large --model mizar mizar general >mizar-large.start
  starts general unguided{,-soft-typed}
  starts general-large unguided-{large,sorted}
  starts general-applicative unguided-applicative{,-large}
  starts general-typed typed
}

# starts GUIDED UNGUIDED...: writes the strategies to start from, and the problems to tune on.
starts() {
  local schedule lists=()
  for schedule in "${@:2}"; do
    mapfile -t -O "${#lists[@]}" lists < <(find lists -name "$schedule.txt" -not -path '*/mizar/*')
  done
  helper guided_starts "${@:2}" --model general --each $((20 / ($# - 1))) >"$1.start"
  helper hard_problems proofs "${lists[@]}" --open 300 "${excluded[@]}" >"$1.txt"
}

# The first three loops are quick, with short runs and smaller trees, since easy proofs abound.
is_quick() { [[ $1 == [123] ]]; }

# model STAGE PART NAME FLAGS...: its run is PART/NAME. A final model is also exported.
model() {
  local exported=()
  [ "$1" != final ] || exported=(--export "export/$3")
  step "$1-$3-$2" train --out "$2/$3" "${@:4}" "${exported[@]}"
}

# fit STAGE PART FLAGS...
fit() {
  local set sets=() deeper=() common=(--also proofs "${excluded[@]}" "${@:3}")
  # Mizar40 has ten times the proofs, but easy ones. So it counts as a library of its own.
  local mizar=(--strategy "$project/models/mizar/strategy.toml" --group 'mptp=bushy-*,chainy-*'
    --only-group mptp --only-group mizar40-train --set balance=library
    --credit "The problems are $mizar_credit.")
  local general=(--strategy "$project/models/general/strategy.toml" --preset universal
    "${libraries[@]}" --credit "The problems are $mizar_credit; $other_credit.")
  for set in coq hol4-fof hollight-th1 isabelle-{fo,tf1,th0,th1} tptp-{fof,th0} why3-fof; do
    sets+=(--library "$data/$set-train")
  done
  is_quick "$1" || deeper=(--set depth=11 --set min_child_weight=3 --set learning_rate=0.14)
  model "$1" "$2" general "${common[@]}" "${general[@]}"
  model "$1" "$2" mizar "${common[@]}" "${mizar[@]}" --preset specialist \
    --also mizar40 --set negatives=500 "${deeper[@]}"
  [ "$1" = 1 ] || [ "$1" = final ] || return 0 # Later loops keep the selectors, to save time.
  model "$1" "$2" premises "${common[@]}" "${mizar[@]}" --method premises \
    --library "$data/chainy-train" --library "$data/bushy-train"
  model "$1" "$2" general-premises "${common[@]}" "${general[@]}" \
    --method premises --set votes=false --set citations=false "${sets[@]}" \
    --library isabelle-tff-train
}

# tune SCHEDULE MODELS FLAGS...
tune() {
  local model models=() problems
  mapfile -t problems <"$1.txt"
  for model in $2; do models+=(--model "$model=A/$model,B/$model"); done
  hammer tune "${problems[@]}" --out "$1.toml" --start "$1.start" "${models[@]}" "${@:3}" \
    --holdout 0 --jobs "$jobs"
  record --out proofs --replay "$1.toml.log"
  rm -f steps/final-* # Any final models lack these proofs.
}

# tune_alone LOOP SCHEDULE SECONDS
tune_alone() {
  local length=(--budget $((2 * $3)) --tier 10:1 --tier 15:2 --tail-share 0.35 --long-runs 0)
  ! is_quick "$1" || length=(--budget "$3")
  step "$1-tune-$2" tune "$2" 'mizar general premises' "${length[@]}" --run-time 0.07
}

# tune_turns LOOP SCHEDULE RUN_TIME: it gets half the time, as it takes turns with another.
tune_turns() {
  local length=(--budget 300 --tier 5:0.5 --tier 7.5:1 --tail-share 0.35 --long-runs 0)
  ! is_quick "$1" || length=(--budget 150)
  step "$1-tune-$2" tune "$2" 'general general-premises' "${length[@]}" --run-time "$3" \
    --time-limit 2.5
}

# Each half stands in for a final model on the problems of the other half.
loop() {
  step "$1-starts" write_starts
  fit "$1" A --fold 1/2
  fit "$1" B --fold 2/2
  tune_alone "$1" mizar 360
  tune_alone "$1" mizar-large 300
  tune_turns "$1" general 0.06
  tune_turns "$1" general-large 0.06
  tune_turns "$1" general-applicative 0.05
  tune_turns "$1" general-typed 0.05
}

final() {
  local schedule
  fit final all --holdout 0
  mkdir -p export/strategies
  for schedule in mizar{,-large} general{,-large,-applicative,-typed}; do
    # The keys s0, s1, ... belong to the strategies in strategies/retired.
    sed -E 's/("|\[strategies\.)s([0-9]+("|\]))/\1t\2/g' "$schedule.toml" >renamed.toml
    helper lengthen_schedule renamed.toml >"export/strategies/$schedule.toml"
  done
}

# With the proofs of other strategies and the settings of `mizar`, it proves less of MPTP2078.
mzr02() {
  local common=(--strategy mzr02 --holdout 0 "${excluded[@]}")
  local guided=(--also mzr02-loop --guidance coop --loops 1)
  step mzr02-loop train "$data/bushy-train" --out mzr02-loop "${common[@]}" --guidance none coop \
    --loops 5 --work-limit 60000 --skip-easy 2000
  step mzr02-hard train "$data/bushy-train" --out mzr02-hard "${common[@]}" "${guided[@]}" \
    --work-limit 600000 --time-limit 20 --only-open
  step mzr02-mizar40 train "$data/mizar40-train" --out mzr02-mizar40 "${common[@]}" "${guided[@]}" \
    --sample 3000 --work-limit 40000
  step mzr02-fit train --out mzr02-fit "${common[@]}" --also=mzr02-{loop,hard,mizar40} \
    --set balance=library --set max_columns=8000 --credit "The problems are $mizar_credit." \
    --export export/mzr02
}

for stage in "${@:3}"; do
  case $stage in
    collect | final | mzr02) $stage ;;
    '' | *[!0-9]*) echo "no stage '$stage': give collect, a number, final or mzr02" >&2 && exit 2 ;;
    *) loop "$stage" ;;
  esac
done
