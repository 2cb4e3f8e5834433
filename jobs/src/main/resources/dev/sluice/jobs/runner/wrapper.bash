# A wrapper sees jobs through, one after another, and outlives the executor if it has to. For each task id on its input
# it has TASK.job run by a child, adds that child's exit code to TASK.note, and writes the id to its output.
#
# Every name starts with sluice_, so that no variable that jobs inherit is changed. It has to work in bash 3.2.

# A wrapper leads a process group, which is also its job's. Where there is no setsid, bash has to make it.
if [[ $1 == regroup ]]; then
    set -m
    "$BASH" -p "$0" &
    wait
    exit
fi

exec 3>&1 >/dev/null 2>&1
LC_ALL=C
set -o noclobber
sluice_signals='HUP INT QUIT TERM USR1 USR2 PIPE ALRM'
trap '' $sluice_signals

if read -r -a sluice_stat </proc/self/stat; then
    sluice_self="$$ ${sluice_stat[21]}"
else
    sluice_self="$$ $(date +%s)"
fi

# With noclobber only one process can ever make the note. That is why a task starts at most once.
sluice_take() {
    read -r sluice_task && echo "claim $sluice_self" >"$sluice_task.note"
}

# What the child does. It runs the given function first.
sluice_job() {
    trap - $sluice_signals
    "$1" && exec </dev/null && source "./$sluice_task.job"
}

# Notes the status of the command before it.
sluice_end() {
    sluice_code=$?
    [[ -z $sluice_copier ]] || sluice_drain
    # With no code in the note, only this process's end shows that the job is over.
    echo "exit $sluice_code" >>"$sluice_task.note" || exit
    echo "$sluice_task" >&3
}

## What TASK.job calls, in the child

# Becomes a command, given: the program's name, its path, its arguments.
sluice_exec() {
    # Asked last of all: either the kill's signal finds this process, or this process finds the kill's file.
    [[ ! -e $sluice_task.kill ]] || exit 143
    sluice_enter || exit 126
    exec -a "$1" -- "${@:2}"
}

# The same, for a command that is not the last.
sluice_run() {
    # Handlers, unlike ignored signals, are not passed on to the command.
    trap : $sluice_signals
    # Bash's own word on a command that a signal ended stays out of the log.
    { (sluice_exec "$@") 2>&1; } 2>/dev/null || exit
    trap - $sluice_signals
}

# Says which of several commands is next, given: its number, a line for the log.
sluice_announce() {
    echo "command $1" >>"$sluice_task.note"
    echo "$2"
}

# For a job of another OS user, given: the most bytes to take, the command that prints its outputs.
sluice_collect() {
    [[ -e $sluice_task.kill ]] || (cd / && exec "${@:2}") 2>/dev/null | head -c "$1" >|"$sluice_task.outputs"
    exit 0
}

## Getting the output into the log

# Before bash 5.2, a read that times out can lose a byte.
sluice_peeks=
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 502)) && sluice_peeks=yes
sluice_copier=

sluice_copy() {
    : >>"$sluice_task.log"
    # A brief job that says little is copied without the cost of another process.
    if [[ $sluice_peeks ]]; then
        IFS= read -r -d '' -n 256 -t 0.05 -u 4 sluice_text
        sluice_status=$?
        [[ -z $sluice_text ]] || printf %s "$sluice_text" >>"$sluice_task.log"
        ((sluice_status != 1)) || return 0
        ((sluice_status != 0 || ${#sluice_text} == 256)) || printf '\0' >>"$sluice_task.log"
    fi
    # Descriptor 5 ends when cat does.
    exec 5< <(exec -c cat 3>&1 <&4 >>"$sluice_task.log")
    sluice_copier=$!
    # Should cat fail, as on a full disk, the job would wait for ever at a pipe that still had a reader.
    exec 4<&-
}

# Waits until all that the job wrote is in the log, but not for a background child that keeps the pipe open.
sluice_drain() {
    for ((sluice_round = 0; sluice_round < 50; sluice_round++)); do
        sluice_has_copied && break
        if ! read -r -t 0 <"/proc/$sluice_copier/fd/4"; then
            sluice_has_copied
            break
        fi
    done
    exec 5<&-
    # This wrapper is about to end, so it refuses the next task instead of losing it.
    [[ -z $sluice_copier ]] || exec </dev/null
}

sluice_has_copied() {
    read -r -t 0.1 -u 5
    (($? <= 128)) && sluice_copier=
}

sluice_take_and_tell() {
    sluice_take 2>/dev/null && echo "$sluice_task"
}

# On Linux, `echo x >/dev/stderr` would empty a file that is the job's output, so the output goes through a pipe.
exec 4< <(:)
if [[ -p /proc/self/fd/4 ]] && hash cat; then
    # A cat that still serves a background child would be killed with a later job.
    while [[ -z $sluice_copier ]]; do
        [[ -p /proc/self/fd/4 ]] || exec 4< <(:)
        # The child is forked before there is a task, which takes the fork out of the time that a job waits.
        # The pipe is opened before the fork, or the read below could find it with no writer.
        { sluice_job sluice_take_and_tell <&0 2>&1 3>&- 4<&- & } >/proc/self/fd/4
        sluice_child=$!
        read -r -u 4 sluice_task || exit
        sluice_copy
        # Another OS user's job is the last: it may keep a way into the pipe, or leave a process that cannot be seen.
        [[ ! -L $sluice_task.scratch ]] || exec 4<&- </dev/null
        wait "$sluice_child"
        sluice_end
    done
else
    while sluice_take; do
        (sluice_job true) >>"$sluice_task.log" 2>&1 3>&- 4<&-
        sluice_end
    done
fi
