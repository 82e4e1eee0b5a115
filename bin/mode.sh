# shellcheck shell=bash
# Part of bin/pig: chooses the class path and the class-data archive for the mode.
#
# Java decides the mode, in trotter.cli.SettingsLoader, and refuses one that it does not know. This file only predicts
# that decision, because the JVM's class path and archive are fixed when it starts, and asking Java would start it twice.
# LauncherTest checks that the two agree.

# Sets $mode to local, mapreduce or spark, and $hadoop_conf to Hadoop's configuration folder, if there is one.
find_mode() {
  local exectype='' flag='' word folder folders files=() pattern='.*-Dexectype=([A-Za-z_]*)'
  hadoop_conf=${HADOOP_CONF_DIR:-${HADOOP_HOME:+$HADOOP_HOME/etc/hadoop}}

  read_exectype "$HOME/.pigrc"
  [[ -z $PIG_CLASSPATH ]] || IFS=: read -ra folders <<<"$PIG_CLASSPATH"
  for folder in "$PIG_CONF_DIR" "${PIG_HOME:+$PIG_HOME/conf}" "${folders[@]}" .; do
    [[ -n $folder && -f $folder/pig.properties ]] || continue
    read_exectype "$folder/pig.properties"
    break
  done
  [[ ! "$JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS $PIG_OPTS" =~ $pattern ]] || exectype=${BASH_REMATCH[1]}
  while (($#)); do
    word=$1
    shift
    [[ $word != --* ]] || word=${word#-}
    case $word in
      -e | -execute) break ;;
      -x | -exectype | -P | -propertyFile | -D | -define) word+="=$1" ;;
    esac
    case $word in
      -x=* | -exectype=*) flag=${word#*=} ;;
      -P=* | -propertyFile=*) files+=("${word#*=}") ;;
      -Dexectype=* | -D=exectype=* | -define=exectype=*) exectype=${word##*=} ;;
    esac
  done
  for word in "${files[@]}"; do read_exectype "$word"; done

  shopt -s nocasematch
  case ${flag:-$exectype} in
    spark | spark_local) mode=spark ;;
    mapreduce | mapred | mr | tez) mode=mapreduce ;;
    '') if [[ -f $hadoop_conf/core-site.xml ]]; then mode=mapreduce; else mode=local; fi ;;
    *) mode=local ;;
  esac
  shopt -u nocasematch
}

# Sets $exectype if this properties file does.
read_exectype() {
  local line pattern=$'^(\xef\xbb\xbf)?[[:space:]]*exectype[[:space:]=:]+([A-Za-z_]*)'
  [[ -f $1 && -r $1 ]] || return 0
  while IFS= read -r line || [[ -n $line ]]; do
    [[ ! $line =~ $pattern ]] || exectype=${BASH_REMATCH[2]}
  done <"$1"
}

# Adds the Spark back end and Spark to $classpath, and what Spark's driver needs to $options.
add_spark() {
  local folder=$lib/spark jar package
  if [[ -n $SPARK_HOME ]]; then
    folder=$SPARK_HOME/jars
    [[ -d $folder ]] || fail "SPARK_HOME is '$SPARK_HOME', which has no jars folder; point it at an unpacked Spark 4"
    [[ $folder == /* ]] || folder=$PWD/$folder
  elif [[ ! -d $folder ]]; then
    fail "Spark mode needs Spark; set SPARK_HOME to an unpacked Spark 4, or use -x local"
  fi
  classpath+=:$lib/trotter-spark.jar
  for jar in "$folder"/*.jar; do
    # Without Spark's logging bridges, its messages take the same way as Hadoop's.
    case ${jar##*/} in
      slf4j-* | log4j-slf4j* | log4j-1.2-api-* | jcl-over-slf4j-*) ;;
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
