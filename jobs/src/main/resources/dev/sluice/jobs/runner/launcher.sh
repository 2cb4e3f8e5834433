# A wrapper's child, which starts its jobs. For each task id on its input it claims the task, writes the id to its
# output, runs TASK.job, and writes the exit code.
#
# This is POSIX sh, so that dash can run it. Dash starts a program without a copy of its own memory, which for a brief
# job is a quarter of the cost. Every name starts with sluice_, so that no variable that jobs inherit is changed.

# The wrapper's process, as a note names it; and the pipe for the jobs' output, if there is one.
sluice_wrapper=$1
sluice_pipe=$2
sluice_home=$PWD

exec 3>&1 >/dev/null
LC_ALL=C
# With noclobber only one process can ever make the note. That is why a task starts at most once.
set -o noclobber
# Handlers, unlike ignored signals, are not passed on to a command.
trap : HUP INT QUIT TERM USR1 USR2 PIPE ALRM

## What TASK.job calls, once it has defined sluice_start

# Runs a command, given its words.
sluice_run() {
    # Asked last of all: either the kill's signals find the command, or this finds the kill's file.
    [ ! -e "$sluice_task.kill" ] || return 143
    # An earlier command may have installed a program.
    hash -r
    if sluice_is_builtin "$1"; then (sluice_start exec "$@"); else sluice_start "$@"; fi
    sluice_code=$?
    cd "$sluice_home" || exit
    return $sluice_code
}

sluice_is_builtin() {
    case $1 in */*) return 1 ;; esac
    PATH=/dev/null command -v -- "$1" >/dev/null
}

# Says which of several commands is next, given: its number, a line for the log.
sluice_announce() {
    echo "command $1" >>"$sluice_task.note"
    printf '%s\n' "$2"
}

# For a job of another OS user, given: the most bytes to take, the command that prints its outputs.
sluice_collect() {
    [ -e "$sluice_task.kill" ] || (shift && cd / && exec "$@") 2>/dev/null | head -c "$1" >|"$sluice_task.outputs"
    return 0
}

sluice_take() {
    echo "claim $sluice_wrapper" 2>/dev/null >"$sluice_task.note" && echo "$sluice_task" >&3 || exit
    . "./$sluice_task.job" 3>&-
    echo $? >&3
}

# The output is opened before the claim. If the wrapper has died, so has its pipe, and the task is left for another.
while read -r sluice_task; do
    sluice_take >>"${sluice_pipe:-$sluice_task.log}" 2>&1 </dev/null || exit
done
