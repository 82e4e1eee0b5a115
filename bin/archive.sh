# shellcheck shell=bash
# Part of bin/pig: class-data archives, which spare the JVM most of its class loading. Trotter runs without one too.
#
# An archive is two files in $archives, which never change once written. MODE-X.key holds the jars' folder, the path of
# java and the class path, and its modification time is that of the jars. MODE-X.jsa has the modification time of java.
# A new JVM, a new release in the same folder or a write to the archive makes a time differ, and a new archive is made.
#
# From Java 25 on, local mode's archive is an ahead-of-time cache, MODE-X.aot, in which the classes are already linked.

# Keeps archives in the user's cache. An archive holds code that the JVM runs, so a cache that someone else owns is not
# used. Nor is a relative path, or one with a colon, which Java would take for a list.
use_own_cache() {
  archives=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}/trotter
  [[ $archives == /*/trotter && $archives != *:* && (! -e $archives || -O $archives) ]] || archives=
}

same_date() {
  [[ -e $1 && ! $1 -nt $2 && ! $1 -ot $2 ]]
}

# Sets $archive to the one for this JVM and class path, and fails if there is none.
find_archive() {
  local key text
  for key in "$archives/$mode"-*.key; do
    archive=${key%.key}.aot
    [[ -e $archive ]] || archive=${key%.key}.jsa
    if [[ -n $archives && -r $key ]] && same_date "$key" "$lib/libraries" && same_date "$archive" "$java"; then
      IFS= read -rd '' text <"$key" || true
      [[ $text != "$lib"$'\n'"$java"$'\n'"$classpath" ]] || return 0
    fi
  done
  archive=
  return 1
}

# Sets $archive_options to the flags that use $archive. Java refuses an ahead-of-time cache beside the older flags.
use_archive() {
  # Java would map the archive at a random address and then correct every pointer in it, which takes a fifth of a small run.
  archive_options=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
  if [[ $archive == *.jsa ]]; then
    archive_options+=("-XX:SharedArchiveFile=$archive")
  elif [[ -n $archive && ! "$PIG_OPTS $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS" =~ -Xshare|Shared|ClassList|AOT(Cache|Conf) ]]; then
    archive_options+=("-XX:AOTCache=$archive")
  fi
}

# Locks descriptor 9 until it is closed. Given -n, it fails instead of waiting.
lock() {
  if hash flock 2>/dev/null; then
    flock "$@" 9
  else
    perl -e 'open(my $lock, ">&=", 9); exit !flock($lock, @ARGV ? 6 : 2)' -- "$@"
  fi
}

# Makes the archive, unless another run is making it. That one is not waited for: this run then starts without.
make_archive() {
  [[ -n $archives && $PIG_OPTS != *-Xshare:off* ]] || return 0
  # Java handles Ctrl-C and exits normally, so without this trap bash would carry on.
  trap 'exit 130' INT
  (
    trap 'exit 130' INT
    umask go-w
    mkdir -p "$archives" && exec 9>"$archives/lock" && lock -n || exit
    find_archive && exit
    remove_old_archives
    work=$(mktemp -d "$archives/$mode-XXXXXX") || exit
    trap 'rm -rf "$work"' EXIT
    [[ ! -t 3 ]] || echo "Preparing quick starts in $mode mode, which happens once..." >&3
    cp "$training"/* "$work" && cd "$work" || exit
    if [[ $mode == local ]] && ((java_version >= 25)); then
      # The cache gets no profiles of methods. Those of tiny input mislead the compiler, and slow a large job by a quarter.
      train -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -XX:AOTMode=record -XX:AOTConfiguration=classes
      suffix=aot dump=(-XX:AOTMode=create -XX:AOTConfiguration=classes -XX:AOTCache=archive)
    else
      train -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=classes
      # Any script may need any class of the compiler and the engine. A jar holds their names as plain text.
      LC_ALL=C grep -aohE 'trotter/(language|engine|formats)/[[:alnum:]/_$]+\.class' "$lib"/trotter-*.jar |
        sed 's/\.class$//' | sort -u >>classes
      suffix=jsa dump=(-Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=archive)
    fi
    # A failure leaves an empty archive, so that it is not tried at every start.
    "$java" "${options[@]}" "${dump[@]}" -cp "$classpath" || rm -f archive
    printf '%s\n%s\n%s' "$lib" "$java" "$classpath" >key && touch -r "$lib/libraries" key && touch -r "$java" archive || exit
    # The JVM trusts an archive's contents, so they must be on disk before its name is.
    sync archive
    mv archive "$work.$suffix" && mv key "$work.key"
  ) 3>&2 </dev/null >/dev/null 2>&1 || true
  trap - INT
  find_archive || true
}

# Runs typical scripts with the given flags, which list the classes loaded. It does so from Grunt, to list Grunt's too.
# The environment is empty, so that nothing can lead it to a real cluster or to the user's start-up files.
train() {
  local limit=() scripts='exec training.pig'
  [[ $mode != local ]] || scripts+=$'\nexec typed.pig'
  ! hash timeout || limit=(timeout --foreground -k 5 300)
  "${limit[@]}" env -i PATH="$PATH" HOME="$PWD" LC_ALL=C.UTF-8 TERM=xterm TROTTER_TERMINALS=012:80 \
    SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost \
    "$java" "${options[@]}" "$@" -Djava.io.tmpdir="$PWD" -Dtrotter.leastMappedBytes=1 \
    -Dhadoop.tmp.dir="$PWD/hadoop" -cp "$classpath" trotter.cli.Main -x "${mode/spark/spark_local}" -p OUT=out \
    <<<"$scripts" || true
}

# Removes archives whose jars are gone, work folders that a killed run left, and archives over a month old.
remove_old_archives() {
  local key folder
  for key in "$archives"/*.key; do
    read -r folder <"$key" && [[ ! -d $folder ]] && rm -f "$key" "${key%.key}".{jsa,aot}
  done
  rm -rf "${archives:?}"/{local,mapreduce,spark}-??????
  find "$archives" \( -name '*.key' -o -name '*.jsa' -o -name '*.aot' \) -ctime +30 -delete
}
