# shellcheck shell=bash
# Part of bin/pig, in a checkout only: builds the jars.
# A build is a folder of its own in which no jar changes later, so a running pig never loses its classes.

builds=$root/target/builds

# Sets $lib to a build that is up to date and has what $mode needs.
find_or_make_build() {
  is_current && has_back_end && return
  check_java_version
  if mkdir -p "$builds" 2>/dev/null && [[ -w $builds ]]; then
    {
      lock
      is_current || make_build
      has_back_end || add_spark_to_build
    } 9>"$builds/lock" </dev/null >&2
  elif find_build && has_back_end; then
    echo "warning: the source has changed, but $builds is read-only; running the last build" >&2
  else
    fail "Trotter is not built for $mode mode yet, and $builds is read-only; run this once as a user who can write there"
  fi
}

find_build() {
  local name
  [[ -f $builds/current ]] && read -r name <"$builds/current" && [[ -f $builds/$name/libraries ]] || return 1
  lib=$builds/$name
}

# A source file has changed only if both its modification time and its status-change time are after the build's start.
# So neither a copied checkout nor a file dated in the future causes a rebuild each time.
is_current() {
  find_build && [[ -z $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main \
    -newer "$lib/started" -cnewer "$lib/started" -print -quit) ]]
}

has_back_end() {
  [[ $mode != spark || -d $lib/spark ]]
}

# Builds module $1, and sets $own and $libraries to the jars that it runs with. On failure it removes folder $2.
build_module() {
  local jar jars log
  if ! log=$(cd "$root" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS" mvn --batch-mode --quiet -Dquick -Dlauncher \
    -Dmaven.test.skip --projects "$1" --also-make package 2>&1); then
    echo "$log"
    rm -rf "$2"
    hash mvn 2>/dev/null || fail "building Trotter needs Maven, but there is no mvn on the PATH"
    fail "the build failed; it needs a JDK, version 17 or later"
  fi
  own=("$root/$1/target/launcher/trotter-$1.jar")
  libraries=()
  IFS=: read -ra jars <"$root/$1/target/launcher/classpath" || true
  for jar in "${jars[@]}"; do
    if [[ $jar == */target/launcher/* ]]; then own+=("$jar"); else libraries+=("$jar"); fi
  done
}

link_or_copy() {
  ln -f "$@" 2>/dev/null || cp -f "$@"
}

make_build() {
  local previous=$lib new jar own libraries names=
  echo "Building Trotter, which happens on first use and after its source changes..."
  new=$(mktemp -d "$builds/build-XXXXXX")
  chmod 755 "$new"
  touch "$new/started"
  build_module cli "$new"
  cp "${own[@]}" "$new"
  link_or_copy "${libraries[@]}" "$new"
  for jar in "${libraries[@]}"; do names+=${names:+:}${jar##*/}; done
  echo "$names" >"$new/libraries"
  echo "${new##*/}" >"$builds/next"
  mv -f "$builds/next" "$builds/current"
  find_build
  remove_unused_builds "$previous"
}

# Spark is a large download, so it waits for the first run that needs it.
add_spark_to_build() {
  local new jar name own libraries missing=()
  echo "Building Trotter's Spark back end, which downloads Spark the first time..."
  new=$(mktemp -d "$lib/spark-XXXXXX")
  chmod 755 "$new"
  build_module spark "$new"
  cp "${own[0]}" "$lib"
  for jar in "${libraries[@]}"; do
    name=${jar##*/}
    compgen -G "$lib/${name%%-[0-9]*}-[0-9]*.jar" >/dev/null || missing+=("$jar")
  done
  link_or_copy "${missing[@]}" "$new"
  mv "$new" "$lib/spark"
}

# Keeps the previous build too, because a pig that is just starting may have chosen it.
remove_unused_builds() {
  local running old
  running=$(ps -A -ww -o args= 2>/dev/null) || return 0
  for old in "$builds"/build-*; do
    [[ $old == "$lib" || $old == "$1" || $running == *"${old##*/}"* ]] || rm -rf "$old"
  done
}
