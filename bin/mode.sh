# shellcheck shell=bash
# Part of bin/pig: asks Java for the mode, on which the class path and the class-data archive depend.
#
# Only trotter.cli.SettingsLoader reads the flags and properties. Asking it takes a JVM of its own, because the one that
# runs the script must replace this process, to get its signals and open files. So it is asked only where there is doubt.

# Changes $mode from local, if the run needs another class path or archive.
find_mode() {
  local words
  printf -v words '\n%s' "$@" ''
  # A sole -x local overrides everything else. It counts only before -e, which a script follows.
  [[ ${words%%$'\n'-[e-]*}$'\n' != *$'\n-x\nlocal\n'* || ${words/$'\n-x\nlocal'/} =~ $'\n'--?(x|exectype) ]] || return 0
  # A run that names no mode reads Hadoop's configuration, with classes that are in this archive.
  [[ ! -f $hadoop_conf/core-site.xml ]] || mode=mapreduce
  if may_name_mode "$words"; then ask_mode "$@"; fi
}

# Whether anything could name a mode, given the arguments a line each.
may_name_mode() {
  local folder folders
  [[ ! $1$PIG_OPTS$JAVA_TOOL_OPTIONS$JDK_JAVA_OPTIONS =~ $'\n'--?(x|P|propertyFile)|exectype ]] || return 0
  [[ -z $PIG_CLASSPATH ]] || IFS=: read -ra folders <<<"$PIG_CLASSPATH"
  for folder in "$PIG_CONF_DIR" "$PIG_HOME/conf" "${folders[@]}" .; do
    if mentions_mode "$folder/pig.properties"; then return 0; fi
  done
  mentions_mode ~/.pigrc
}

# Whether a properties file has the word outside its comments.
mentions_mode() {
  local text pattern=$'\n[^#\n]*exectype'
  [[ -f $1 && -r $1 ]] || return 1
  read -rd '' text <"$1" || true
  [[ $'\n'$text =~ $pattern ]]
}

# Sets $mode to the one that the run names, if any, and $extra_classpath to what Spark's settings add. If Java fails
# here, the run itself will say why.
ask_mode() {
  local answer word words settings=()
  # Other flags, such as a debugger's, are meant for the run alone.
  read -rd '' -a words <<<"$PIG_OPTS" || true
  for word in "${words[@]}"; do [[ $word != -D* ]] || settings+=("$word"); done
  # With -Xrs, Ctrl-C ends Java by the signal, and so ends this script too.
  answer=$(TROTTER_ASK_MODE=yes "$java" "${options[@]}" "${archive_options[@]}" -Xrs \
    -XX:TieredStopAtLevel=1 "${settings[@]}" -cp "$classpath" trotter.cli.Main "$@" </dev/null 2>/dev/null) || true
  case $answer in
    *mode=LOCAL*) mode=local ;;
    *mode=SPARK*) mode=spark extra_classpath=${answer#* classpath=} ;;
    *mode=MAPREDUCE*) mode=mapreduce ;;
  esac
}

# Adds the Spark back end and Spark to $classpath, and what Spark's driver needs to $options.
add_spark() {
  local folder=$lib/spark core jar name ours package
  if [[ -n $SPARK_HOME ]]; then
    folder=$SPARK_HOME/jars
    core=("$folder"/spark-core_*.jar)
    [[ -e ${core[0]} ]] ||
      fail "SPARK_HOME is '$SPARK_HOME', which has no jars/spark-core jar; point it at an unpacked Spark 3.5 or 4"
    [[ $folder == /* ]] || folder=$PWD/$folder
  elif [[ ! -d $folder ]]; then
    fail "Spark mode needs Spark; set SPARK_HOME to an unpacked Spark 3.5 or 4, or use -x local"
  fi
  add_hadoop_of_spark
  classpath+=:$lib/trotter-spark.jar
  for jar in "$folder"/*.jar; do
    case ${jar##*/} in
      # Without Spark's logging bridges, its messages take the same way as Hadoop's.
      slf4j-* | log4j-slf4j* | log4j-1.2-api-* | jcl-over-slf4j-*) ;;
      # Spark refuses any databind but its own. That works with a newer core and annotations, but not with older ones.
      jackson-databind-*) classpath=$jar:$classpath ;;
      jackson-core-2* | jackson-annotations-2*)
        name=${jar##*/}
        ours=("$lib/${name%%-2*}"-2*.jar)
        [[ ! $name > ${ours[0]##*/} ]] || classpath=$jar:$classpath
        ;;
      *) classpath+=:$jar ;;
    esac
  done
  for package in java.{io,lang,lang.invoke,lang.reflect,net,nio,util,util.concurrent,util.concurrent.atomic} \
    jdk.internal.ref sun.{nio.ch,nio.cs,util.calendar}; do
    options+=("--add-opens=java.base/$package=ALL-UNNAMED")
  done
  options+=(--add-opens=java.security.jgss/sun.security.krb5=ALL-UNNAMED)
  options+=(-Dio.netty.tryReflectionSetAccessible=true -Dio.netty.allocator.type=pooled)
}

# A Spark that is built without Hadoop names its nodes' Hadoop in spark-env.sh. Nothing else is taken from that file.
add_hadoop_of_spark() {
  local file=${SPARK_CONF_DIR:-$SPARK_HOME/conf}/spark-env.sh
  [[ -z $SPARK_DIST_CLASSPATH && -n $SPARK_CONF_DIR$SPARK_HOME && -f $file ]] || return 0
  # shellcheck disable=SC1090,SC2030,SC2031 # The file is the site's.
  SPARK_DIST_CLASSPATH=$(set +e && source "$file" >&2 </dev/null; echo "$SPARK_DIST_CLASSPATH")
  [[ -n $SPARK_DIST_CLASSPATH ]] || return 0
  export SPARK_DIST_CLASSPATH
  extra_classpath+=${extra_classpath:+:}$SPARK_DIST_CLASSPATH
}
