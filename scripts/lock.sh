# Locks that kill -9 cannot leave stuck, without the flock that macOS lacks. A lock is a link to its holder's process id.

# is_locked LOCK
is_locked() {
    [ -L "$1" ] && kill -0 "$(readlink "$1")" 2>/dev/null
}

# try_lock LOCK
try_lock() {
    if [ -L "$1" ] && ! is_locked "$1"; then
        rm -f "$1"
    fi
    ln -sn $$ "$1" 2>/dev/null
}
