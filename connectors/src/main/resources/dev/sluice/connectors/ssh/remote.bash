# Runs on the other machine. Its input has a mark, the script's variables and the script, each ending in NUL. After the
# script's own output it prints a NUL and the mark, and then the exit code and the outputs, each ending in NUL.

IFS= read -r -d '' mark && IFS= read -r -d '' assignments && IFS= read -r -d '' script || exit
folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
printf %s "$assignments" >"$folder/values" &&
    printf 'source %q; %s' "$folder/values" "$script" >"$folder/script" &&
    : >"$folder/outputs" || exit

exec 2>/dev/null
set -m # A process group for the script.
JOB_OUTPUT_PROP_FILE=$folder/outputs bash -eo pipefail "$folder/script" </dev/null 2>&1 &
job=$!

# The input ends when the job is killed, or the connection is lost.
{
    read -r _
    : >"$folder/stopping"
    kill -TERM -- "-$job"
    for ((second = 0; second < 5; second++)); do
        kill -0 -- "-$job" || exit
        sleep 1
    done
    kill -KILL -- "-$job"
} <&0 >/dev/null &
watcher=$!
set +m

wait "$job"
code=$?
# A script that ends well on TERM has still not done its work.
if [[ -e $folder/stopping ]]; then
    wait "$watcher"
    ((code != 0)) || code=143
else
    kill -KILL "$watcher"
fi
outputs=$(<"$folder/outputs")
rm -rf "$folder"
printf '\0%s%s\0%s\0' "$mark" "$code" "$outputs"
