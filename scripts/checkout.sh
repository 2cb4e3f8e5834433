# Builds Sluice in the checkout in $root. Sourced by ./sluice and deploy/local/cluster.
#
# A JVM never runs on the modules' own target folders, which the next build would rewrite under it. Each build's jars
# are copied to .sluice/builds, and .sluice/classpath names the newest.

source "$root/scripts/java.sh"

state=$root/.sluice
maven_classpath=$root/cli/target/classpath

# is_stale FILE: whether FILE is missing or older than any source. A deleted source shows in its folder's age.
is_stale() {
    [ ! -e "$1" ] || [ -n "$(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main \
        "$root"/web-ui/{src,index.html,package-lock.json,vite.config.ts} -newer "$1" -print -quit)" ]
}

# with_build_lock COMMAND...: one build at a time.
with_build_lock() {
    mkdir -p "$state" 2>/dev/null && [ -w "$state" ] || fail "a build is needed, but you may not write in $root."
    until try_lock "$state/lock"; do sleep 0.2; done
    trap 'rm -f "$state/lock"' EXIT
    "$@"
    rm -f "$state/lock"
    trap - EXIT
}

build() {
    local sources
    command -v mvn >/dev/null || fail "a build is needed, but Maven is not installed. Install it so that 'mvn' is on the PATH."
    command -v "${java}c" >/dev/null || fail "a build is needed, but this Java has no compiler. Install a JDK, 17 or newer."
    echo "sluice: building; this takes a minute or two the first time" >&2
    # Maven would keep packing a resource whose source is gone.
    for sources in "$root"/*/src/main; do
        if [ -e "$maven_classpath" ] && [ -n "$(find "$sources" -newer "$maven_classpath" -print -quit)" ]; then
            rm -rf "${sources%/src/main}/target/classes"
        fi
    done
    touch "$state/build-started"
    if ! (cd "$root" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
        mvn --batch-mode --quiet --projects cli --also-make -Dmaven.test.skip -Dspring-boot.repackage.skip package) \
        </dev/null >"$state/build.log" 2>&1; then
        head -n 20 "$state/build.log" >&2
        fail "the build failed. All of its output is in $state/build.log."
    fi
    # A file saved during the build has to count as newer than it.
    touch -r "$state/build-started" "$maven_classpath"
}

keep_build() {
    local jars jar folder classpath=
    mkdir -p "$state/builds"
    find "$state/builds" -mindepth 1 -maxdepth 1 -mtime +30 -exec rm -rf {} +
    folder=$(mktemp -d "$state/builds/XXXXXX")
    chmod 755 "$folder"
    IFS=: read -ra jars <<<"$root/cli/target/sluice-cli.jar:$(<"$maven_classpath")"
    for jar in "${jars[@]}"; do
        if [[ $jar == "$root"/*/target/*.jar ]]; then
            cp "$jar" "$folder"
            jar=$folder/${jar##*/}
        fi
        classpath+=${classpath:+:}$jar
    done
    echo "$classpath" >"$folder/classpath"
    touch -r "$maven_classpath" "$folder/classpath"
    mv "$folder/classpath" "$state/classpath"
}

# is_usable FILE FOLDER: whether the class path in FILE is fresh, and its own jars are in FOLDER and not where the
# checkout used to be.
is_usable() {
    ! is_stale "$1" && [[ $(<"$1") == "$2"/* ]]
}

refresh_build() {
    is_usable "$state/classpath" "$state" && return
    is_usable "$maven_classpath" "$root" || build
    keep_build
}

ensure_built() {
    is_usable "$state/classpath" "$state" || with_build_lock refresh_build
}
