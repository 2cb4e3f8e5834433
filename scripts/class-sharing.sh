# Class-data sharing: a JVM maps an archive of ready-made classes instead of reading each from its jar. An archive fits
# one set of jars and one Java, so it is made on the user's machine. A start records the classes that it loads, and
# share-classes turns the recordings into the archive for later starts. Whatever goes wrong only makes a start slower.

# share_classes ARGUMENT...: adds to the $flags of run_java, for its $kind and $classpath.
share_classes() {
    local folder lesson
    [[ ${SLUICE_JAVA_OPTS:-} != *-Xshare:* ]] || return 0
    folder=$(sharing_folder 2>/dev/null) || return 0

    if is_instructive "$@" && [ ! -e "$folder/$lesson.known" ] && ! is_locked "$folder/lock"; then
        # In a group of its own, so that Ctrl-C leaves it to finish.
        (
            set -m
            env -i PATH="$PATH" LC_ALL="${LC_ALL:-${LC_CTYPE:-${LANG:-C}}}" "$BASH" "$root/scripts/share-classes" \
                "$folder" $$ "$lesson" "$classpath" "$(type -P "$java")" "${flags[@]}" &
        ) </dev/null >/dev/null 2>&1
        flags+=(-XX:DumpLoadedClassList="$folder/%p.recording")
    fi
    if [ -O "$folder/classes.jsa" ]; then
        flags+=(-XX:SharedArchiveFile="$folder/classes.jsa" '-Xlog:cds*=off:stderr')
        # From Java 20 on, the JVM would otherwise rewrite the whole archive into memory of its own.
        flags+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
        [ "$java_major" -lt 25 ] || flags+=('-Xlog:aot*=off:stderr')
    fi
}

# is_instructive ARGUMENT...: whether this start is worth recording. For a command it sets $lesson, the name under which
# it is recorded until it loads nothing new. A server, beside which a recording costs nothing, has none.
is_instructive() {
    case " $* " in
        *' --help '* | *' -h '* | ' -'* | '  ') lesson=help ;;
        *) lesson=$1 ;;
    esac
    if [ "$kind" = server ]; then
        [ "$lesson" != help ] && lesson=
    else
        [[ $lesson != *[!a-z-]* && ${#lesson} -lt 40 ]]
    fi
}

# Prints the folder for these jars and this Java, unless they cannot be shared or shared safely.
sharing_folder() {
    local cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/sluice/classes jars jar key
    IFS=: read -ra jars <<<"$classpath"
    for jar in "${jars[@]}"; do
        [[ $jar == *.jar ]] || return
    done
    key=$({ echo "$java_version" && LC_ALL=C TZ=UTC ls -Lni "$(type -P "$java")" "${jars[@]}"; } | cksum) || return
    private_folder "$cache/$kind-$java_major-${key%%[!0-9]*}"
}

# private_folder PATH: makes it if need be and prints its real path, unless another user could change what is in it.
# An archive is code, so that user could then run anything as this one.
private_folder() {
    local path=$1 existing=$1 steps=() exposed
    [[ $path == /* ]] || return
    if [ ! -d "$path" ]; then
        until [ -d "$existing/" ]; do existing=${existing%/*}; done
        # Under sudo, HOME may be another user's.
        [ -O "$existing" ] && (umask 077 && mkdir -p "$path") || return
    fi
    cd -P "$path" || return
    # The JVM gives both characters a meaning of its own.
    [[ $PWD != *[:%]* ]] || return
    path=$PWD
    while [ -n "$path" ]; do
        steps+=("$path")
        path=${path%/*}
    done
    # In a sticky folder, such as /tmp, others cannot replace what is not theirs.
    exposed=$(find "${steps[@]}" / -prune \( ! -user 0 ! -user $EUID -o \
        \( -perm -020 -o -perm -002 \) \( ! -perm -1000 -o -name "${PWD##*/}" \) \) -print) || return
    [ -z "$exposed" ] && [ -O . ] && [ -w . ] && echo "$PWD"
}
