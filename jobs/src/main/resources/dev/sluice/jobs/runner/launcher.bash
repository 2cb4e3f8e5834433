# The resident shell. For each task id on its input it forks a wrapper, which runs the commands in TASK.job, keeps
# TASK.note and then writes the id to the output. Forking is much cheaper than starting a new shell for every job.
#
# Every name starts with sluice_, so that no variable that jobs inherit is changed. It has to work in bash 3.2.

set -m # A process group for each wrapper.
exec 3>&1 >/dev/null 2>&1
LC_ALL=C

sluice_wrap() {
    exec </dev/null
    set +m -o noclobber
    # Handlers, unlike ignored signals, are not passed on to the commands.
    trap : HUP INT QUIT TERM USR1 USR2 PIPE ALRM
    if read -r -a sluice_stat </proc/self/stat; then
        sluice_self="${sluice_stat[0]} ${sluice_stat[21]}"
    else
        sluice_self="$(exec sh -c 'echo $PPID') $(date +%s)"
    fi
    # With noclobber only one process can ever make the note. That is why a task starts at most once.
    if echo "claim $sluice_self" >"$sluice_task.note"; then
        # The shell's own complaints go there too, to explain a wrapper that dies.
        exec 2>>"$sluice_task.note"
        sluice_code=0 sluice_count=0
        source "./$sluice_task.job"
    fi
    echo "$sluice_task" >&3
}

# Called by TASK.job for each command, with: a line for the log or nothing, the program's name, its path, its arguments.
sluice_run() {
    ((sluice_code == 0)) || return 0
    ((++sluice_count))
    [[ -z $1 ]] || echo "$1" >>"$sluice_task.log"
    shift
    if [[ $sluice_relays ]]; then
        sluice_copier=
        sluice_exec "$@" 2>&1 3>&- | sluice_relay
        sluice_code=${PIPESTATUS[0]}
        [[ -z $sluice_copier ]] || sluice_drain
    else
        (sluice_exec "$@") >>"$sluice_task.log" 2>&1 3>&-
        sluice_code=$?
    fi
}

# Called by TASK.job for a job of another OS user, with: the most bytes to take, the command that prints its outputs.
sluice_collect() {
    [[ ! -e $sluice_task.kill ]] || return 0
    (cd / && exec "${@:2}") 2>/dev/null 3>&- | head -c "$1" >|"$sluice_task.outputs"
}

# Called by TASK.job after its last command.
sluice_end() {
    echo "exit $sluice_code $sluice_count" >&2
}

sluice_exec() {
    # Asked after the fork: either the kill's signal finds this process, or this process finds the kill's file.
    [[ ! -e $sluice_task.kill ]] || exit 143
    sluice_enter || exit 126
    exec -a "$1" -- "${@:2}"
}

# On Linux, `echo x >/dev/stderr` would empty a file that is the command's output, so the output goes through a pipe.
sluice_relays=
[[ -d /proc/self/fd ]] && hash cat && shopt -s lastpipe && sluice_relays=yes
# Before bash 5.2, a read that times out can lose a byte.
sluice_peeks=
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 502)) && sluice_peeks=yes

sluice_relay() {
    sluice_copy
    # Bash adds this function to the pipeline's record as it returns, and can crash if the command ends at that instant.
    exec </dev/null
    [[ -z $sluice_peeks ]] || wait %sluice_exec
}

sluice_copy() {
    # A brief command that says little is copied without the cost of another process.
    if [[ $sluice_peeks ]]; then
        IFS= read -r -d '' -n 256 -t 0.05 sluice_text
        sluice_status=$?
        [[ -z $sluice_text ]] || printf %s "$sluice_text" >>"$sluice_task.log"
        ((sluice_status != 1)) || return 0
        ((sluice_status != 0 || ${#sluice_text} == 256)) || printf '\0' >>"$sluice_task.log"
    fi
    # Descriptor 4 ends when cat does.
    exec 4< <(trap '' HUP INT QUIT TERM USR1 USR2 ALRM && exec -c cat 3>&1 >>"$sluice_task.log")
    sluice_copier=$!
}

# Waits until all that the command wrote is in the log, but not for a background child that keeps the pipe open.
sluice_drain() {
    for ((sluice_round = 0; sluice_round < 50; sluice_round++)); do
        read -r -t 0.1 -u 4
        (($? > 128)) || break
        if ! read -r -t 0 2>/dev/null <"/proc/$sluice_copier/fd/0"; then
            read -r -t 0.1 -u 4
            break
        fi
    done
    exec 4<&-
}

while read -r sluice_task; do
    sluice_wrap &
    disown -a
done
