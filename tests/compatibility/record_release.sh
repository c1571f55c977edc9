#!/bin/sh
# record_release.sh NAME: writes the two files of releases/ for the hammer that is built in .venv.
set -eu
name=$1
here=$(cd "$(dirname "$0")" && pwd)
PATH=$here/../../.venv/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/$name/proofs"
cd "$work/$name"

# Every release is recorded on the problems of the first.
tar -xf "$here/releases/33d57c0.tar.xz" --strip-components=1 33d57c0/problems
for problem in chain00 chain01 chain02 group memory reverse sets; do
  hammer prove problems/$problem.p > proofs/$problem.s
done
hammer train problems --out run --loops 1 --holdout 0.2 --export bundle
hammer train problems --out run-watch --loops 1 --holdout 0.2 --method enigmawatch
hammer train problems --out run-premises --loops 1 --holdout 0.2 --method premises
hammer tune problems --out schedule.toml --budget 5 --holdout 0
sed -i "s|$(pwd -P)/||" schedule.toml.log

hammer serve --listen "unix:$work/socket" --workers 1 --store proofs.db --state state \
  2> "$work/log" &
until grep -qs '"serving"' "$work/log"; do kill -0 $! && sleep 0.1 || exit 1; done
for problem in problems/chain0[0-5].p; do
  hammer prove --server "unix:$work/socket" "$problem" > /dev/null
done
kill $!
wait $!

python "$here/surface.py" > "$here/releases/$name-surface.txt"
tar -C "$work" --owner=0 --group=0 -cJf "$here/releases/$name.tar.xz" "$name"
