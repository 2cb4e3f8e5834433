# Finds a Java and runs Sluice on it, from the checkout or the unpacked archive in $root. Like every script that the
# archive holds, this has to work with bash 3.2 and BSD's tools.

source "$root/scripts/lock.sh"
source "$root/scripts/class-sharing.sh"

fail() {
    echo "sluice: $*" >&2
    exit 1
}

[[ $root != *:* ]] || fail "Java cannot load classes from $root. Move Sluice to a path without a colon."

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
java_version=$("$java" -fullversion 2>&1) || fail "found no Java at '$java'. Install Java 17 or newer, or set JAVA_HOME."
java_version=${java_version#*\"}
java_version=${java_version%%\"*}
java_major=${java_version%%[!0-9]*}
[ "$java_major" -ge 17 ] || fail "Java $java_version is too old. Install Java 17 or newer, and set JAVA_HOME to it."

# In the C locale a JVM on Linux cannot name a file, or pass an argument, that is not ASCII.
case $OSTYPE,${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    linux*,C | linux*,POSIX) if [ -n "${LC_ALL:-}" ]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi ;;
esac

# run_java server|command CLASS_PATH MAIN_CLASS ARGUMENT...
run_java() {
    local kind=$1 classpath=$2 main=$3 own_flags
    shift 3
    local flags=("@$root/deploy/jvm.options" -Xlog:disable -Xlog:all=warning:stderr)
    if [ "$java_major" -ge 24 ]; then
        flags+=(--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow)
    fi
    share_classes "$@"

    if [ "$kind" = server ]; then
        # Or a thread wakes twenty times a second.
        [ "$java_major" -ge 25 ] || flags+=(-XX:PerfDataSamplingInterval=1000)
        # Worth about a tenth in jobs a second, where the kernel gives huge pages only to those that ask.
        if grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled; then
            flags+=(-XX:+UseTransparentHugePages)
        fi
    else
        # A command ends before compiling early could pay.
        flags+=(-XX:CompileThresholdScaling=1 -XX:-UsePerfData)
    fi
    read -ra own_flags <<<"${SLUICE_JAVA_OPTS:-}"
    exec "$java" "${flags[@]}" ${own_flags[@]+"${own_flags[@]}"} -Dsluice.home="$root" -cp "$classpath" "$main" "$@"
}
