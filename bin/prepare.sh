# shellcheck shell=bash
# The slow path of bin/pig: builds the jars and makes a class-data archive for the JVM in use.
# A build is a folder of its own that nothing changes later, so a running pig never loses its jars.

prepare() {
  if mkdir -p "$builds" 2>/dev/null && [[ -w $builds ]]; then
    {
      if hash flock 2>/dev/null; then flock 9; else perl -e 'open(my $lock, ">&=", 9); flock($lock, 2)'; fi
      is_current || make_build
      find_archive || make_archive
    } 9>"$builds/lock" </dev/null >&2
  elif find_build; then
    is_current || echo "warning: the source has changed, but $builds is read-only; running the last build" >&2
    find_archive || true
  else
    fail "Trotter is not built yet, and $builds is read-only; run bin/pig once as a user who can write there"
  fi
}

make_build() {
  local previous=$build new jar jars own=() libraries=() names=
  hash mvn 2>/dev/null || fail "building Trotter needs Maven, but there is no mvn on the PATH"
  echo "Building Trotter, which happens on first use and after its source changes..."
  new=$(mktemp -d "$builds/build-XXXXXX")
  chmod 755 "$new"
  touch "$new/started"
  if ! (cd "$root" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS" mvn --batch-mode --quiet -Dquick -Dlauncher \
    -Dmaven.test.skip --projects cli --also-make package) >"$new/log" 2>&1; then
    cat "$new/log"
    rm -rf "$new"
    fail "the build failed; it needs a JDK, version 17 or later"
  fi

  IFS=: read -ra jars <"$root/cli/target/launcher/classpath" || true
  for jar in "$root/cli/target/launcher/trotter-cli.jar" "${jars[@]}"; do
    if [[ $jar == */target/launcher/* ]]; then own+=("$jar"); else libraries+=("$jar"); fi
  done
  cp "${own[@]}" "$new"
  ln -f "${libraries[@]}" "$new" 2>/dev/null || cp -f "${libraries[@]}" "$new"
  # Our own jars come first, so that a library is opened only when a class of it is needed.
  for jar in "${own[@]}" "${libraries[@]}"; do names+=${names:+:}${jar##*/}; done
  echo "$names" >"$new/classpath"
  echo "${new##*/}" >"$builds/next"
  mv -f "$builds/next" "$builds/current"
  find_build
  remove_unused_builds "$previous"
}

# Keeps the previous build too, because a pig that is just starting may have chosen it.
remove_unused_builds() {
  local running old
  running=$(ps -A -ww -o args= 2>/dev/null) || return 0
  for old in "$builds"/build-*; do
    [[ $old == "$build" || $old == "$1" || $running == *"${old##*/}"* ]] || rm -rf "$old"
  done
}

# Archives the classes that Grunt and a typical script load. A failure leaves an empty archive, so it is not tried again.
make_archive() {
  local work
  work=$(mktemp -d "$build/jvm-XXXXXX" 2>/dev/null) || return 0
  cp "$root"/cli/src/main/training/* "$work"
  (
    cd "$work"
    # Run from Grunt, the script loads the shell's classes as well as its own.
    HOME=$work TROTTER_TERMINALS=012:80 TERM=xterm "$java" "${options[@]}" -XX:DumpLoadedClassList=classes \
      -cp "$classpath" trotter.cli.Main -x local -p OUT=out <<<'exec training.pig' || true
    "$java" "${options[@]}" -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=archive \
      -cp "$classpath" || rm -f archive
  ) >/dev/null 2>&1
  touch -r "$java" "$work/archive"
  mv "$work/archive" "$work.jsa"
  ln -s "$build" "$work.build"
  if [[ $java == /* ]]; then ln -s "$java" "$work.java"; else ln -s "$PWD/$java" "$work.java"; fi
  rm -rf "$work"
  find_archive || true
}
