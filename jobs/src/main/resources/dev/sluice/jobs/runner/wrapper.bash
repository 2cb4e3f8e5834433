# A wrapper sees jobs through, one after another, and outlives the executor if it has to. Its input goes to its child,
# launcher.sh. For each task that the child takes, it copies the job's output to TASK.log, adds the exit code to
# TASK.note, and writes the id to its own output.
#
# Its arguments are the shell for the child. Every name starts with sluice_, so that no variable that jobs inherit is
# changed. It has to work in bash 3.2.

# A wrapper leads a process group, which is also its job's. Where there is no setsid, bash has to make it.
if [[ $1 == regroup ]]; then
    set -m
    "$BASH" -p "$0" "${@:2}" &
    wait
    exit
fi

exec 3>&1 >/dev/null 2>&1
sluice_signals='HUP INT QUIT TERM USR1 USR2 PIPE ALRM'
trap '' $sluice_signals

if read -r -a sluice_stat </proc/self/stat; then
    sluice_self="$$ ${sluice_stat[21]}"
else
    sluice_self="$$ $(date +%s)"
fi

# On Linux, `echo x >/dev/stderr` would empty a file that is the job's output, so the output goes through a pipe.
sluice_pipe=
exec 4< <(:)
[[ -p /proc/$$/fd/4 ]] && hash cat && sluice_pipe=/proc/$$/fd/4

exec 7<&0 </dev/null
exec 6< <(trap - $sluice_signals && exec "$@" launcher.sh "$sluice_self" "$sluice_pipe" <&7 3>&- 4<&- 7<&-) 7<&-
sluice_launcher=$!
LC_ALL=C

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
    exec 5< <(exec -c cat 3>&1 <&4 6<&- >>"$sluice_task.log")
    sluice_copier=$!
    # Should cat fail, as on a full disk, the job would wait for ever at a pipe that still had a reader.
    exec 4< <(:)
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
}

sluice_has_copied() {
    read -r -t 0.1 -u 5
    (($? <= 128)) && sluice_copier=
}

sluice_is_last=
while [[ -z $sluice_is_last ]] && read -r -u 6 sluice_task; do
    [[ -z $sluice_pipe ]] || sluice_copy
    # Another OS user's job may keep a way into the pipe, or leave a process that cannot be seen.
    [[ ! -L $sluice_task.scratch ]] || sluice_is_last=yes
    read -r -u 6 sluice_code || exit
    [[ -z $sluice_copier ]] || sluice_drain
    # A cat that still serves a background child would be killed with a later job.
    [[ -z $sluice_copier ]] || sluice_is_last=yes
    # Before the executor hears of the end, so that the next task is left for another wrapper.
    [[ -z $sluice_is_last ]] || kill -KILL "$sluice_launcher"
    # With no code in the note, only this process's end shows that the job is over.
    echo "exit $sluice_code" >>"$sluice_task.note" || exit
    echo "$sluice_task" >&3
done
