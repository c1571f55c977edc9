#!/bin/sh
# demo.sh PROBLEM: starts a daemon, has it prove the problem, prints the proof and stops it.
set -eu

# A socket of its own, so that a daemon which is already running does not matter.
folder=$(mktemp -d)
socket=$folder/hammer.sock

echo "% Starting a daemon"
hammer serve --listen "unix:$socket" --workers 1 2> "$folder/log" &
daemon=$!
stop() {
  if kill $daemon 2> /dev/null && wait $daemon; then
    echo "% The daemon has stopped"
  else
    cat "$folder/log" >&2
  fi
  rm -r "$folder"
}
trap stop EXIT
trap 'exit 130' INT TERM

until [ -S "$socket" ]; do
  kill -0 $daemon 2> /dev/null || exit 3
  sleep 0.1
done

echo "% Submitting $1"
hammer prove --server "unix:$socket" "$1"
