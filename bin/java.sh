# shellcheck shell=bash
# Part of bin/pig: chooses the JVM.

# Sets $java, and $options to the flags that every run and every class-data archive shares.
find_java() {
  if [[ -n $JAVA_HOME ]]; then
    java=$JAVA_HOME/bin/java
    [[ -x $java ]] || fail "JAVA_HOME is '$JAVA_HOME', which has no bin/java; point it at Java 17 or later"
  else
    hash java 2>/dev/null || fail "there is no java on the PATH; install Java 17 or later, or set JAVA_HOME"
    java=${BASH_CMDS[java]:-$(command -v java)}
  fi
  [[ $java == /* ]] || java=$PWD/$java

  options=(-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:MaxRAMPercentage=60 -Dfile.encoding=UTF-8)
  # Compression libraries load native code and use Unsafe, about which Java 24 and later would warn.
  options+=(--enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow)
  [[ "$PIG_OPTS $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS" =~ -XX:\+Use[A-Za-z0-9]+GC( |$) ]] || options+=(-XX:+UseParallelGC)
  [[ $OSTYPE != linux* ]] || options+=(-XX:+UseTransparentHugePages)
}

# Sets $java_version. This starts a JVM, which is slow, so it runs only before a build or before making a class-data archive.
check_java_version() {
  local answer pattern='version "(1\.)?([0-9]+)'
  answer=$("$java" -version 2>&1 </dev/null) || fail "$java does not start: $answer"
  java_version=17
  [[ ! $answer =~ $pattern ]] || java_version=${BASH_REMATCH[2]}
  ((java_version >= 17)) || fail "Trotter needs Java 17 or later, but $java is Java $java_version; set JAVA_HOME to a newer one"
}
