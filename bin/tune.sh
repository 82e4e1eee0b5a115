# shellcheck shell=bash
# Part of bin/pig: adds the heap and compiler flags to $options. PIG_OPTS comes later, and overrides them.

heap=$PIG_HEAPSIZE
if [[ $heap =~ ^[1-9][0-9]*$ ]]; then
  options+=("-Xmx${heap}m")
elif [[ -n $heap ]]; then
  fail "PIG_HEAPSIZE is '$heap', but must be a number of megabytes, such as 4096"
fi

# The language server must be quick from the first keystroke, and it has no loops over rows. So it compiles early, and
# only with the quick compiler. It runs all day, and the parallel collector would let its garbage fill gigabytes.
if [[ $lsp == yes ]]; then
  options=("${options[@]/#-XX:+UseParallelGC/-XX:+UseSerialGC}" -XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.1)
  return
fi

# In a job of a few seconds, the compilers take their time from the job. So they are kept for the loops over rows, which
# are hot from their first few calls, and not spent on code that runs once for each batch.
options+=(-XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=4 -XX:Tier3CompileThreshold=15000
  -XX:Tier3BackEdgeThreshold=20000 -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=8
  -XX:Tier4CompileThreshold=60000 -XX:Tier4BackEdgeThreshold=1000000)

# Most of the optimising compiler's time goes on copies of loops that it has already compiled, or has unrolled.
options+=(-XX:InlineSmallCode=1000 -XX:FreqInlineSize=120 -XX:LoopMaxUnroll=4)

# While the optimising compiler is behind, new code does not count its branches, which is slow when threads share counters.
# At first the compilers also get a core of their own: see Scheduler.
options+=(-XX:Tier3DelayOn=1 -XX:Tier3DelayOff=0 -Dtrotter.warmUpMillis=100)

# Large local files are read through memory maps. That is safe only with this intrinsic off: see MappedChannel.
options+=(-XX:+UnlockDiagnosticVMOptions -XX:DisableIntrinsic=_copyMemory -Dtrotter.leastMappedBytes=4194304)

# The JSON parser is recursive. Compiling it into itself takes a third of a second, and gains nothing.
options+=(-XX:CompileCommand=quiet '-XX:CompileCommand=dontinline,trotter.formats.text.json.*::read'
  '-XX:CompileCommand=dontinline,trotter.engine.text.JsonCursor::skip')

# With this limit on, the JVM keeps throwing OutOfMemoryError after a failed job has freed memory, so no error is printed.
options+=(-XX:-UseGCOverheadLimit)

# Sets $heap, in MB, to what Java makes of MaxRAMPercentage. It stays empty where Linux does not say.
find_default_heap() {
  local kilobytes bytes group=/ file
  [[ -r /proc/meminfo ]] && read -r _ kilobytes _ </proc/meminfo || return 0
  [[ ! -r /proc/self/cgroup ]] || IFS=: read -r _ _ group </proc/self/cgroup || true
  for file in /sys/fs/cgroup/{,"$group"/}memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
    if [[ -r $file ]] && read -r bytes <"$file" && [[ $bytes =~ ^[0-9]{1,18}$ ]] && ((bytes / 1024 < kilobytes)); then
      kilobytes=$((bytes / 1024))
    fi
  done
  heap=$((kilobytes * 6 / 10240))
}

[[ -n $heap ]] || find_default_heap

# The young generation is small and fixed, and the old one starts large enough to need no full collection. Pages cost
# nothing until they are used. So what is promoted is never freed, and only what outlives two collections is: an
# exchange's blocks do, but not the partition or the pages that a task is working on.
# Java refuses these proportions for a tiny heap.
if [[ ${heap:-0} -ge 128 && ! "$PIG_OPTS $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS" =~ -Xm|RAM|HeapSize|NewSize|Use[A-Za-z0-9]+GC ]]; then
  cores=(/sys/devices/system/cpu/cpu[0-9]*)
  young=$((48 * ${#cores[@]} < heap / 5 ? 48 * ${#cores[@]} : heap / 5))
  options+=("-Xmn${young}m" -XX:InitialRAMPercentage=20 -XX:-UseAdaptiveSizePolicy -XX:InitialSurvivorRatio=5
    -XX:InitialTenuringThreshold=2 -XX:MaxTenuringThreshold=2)
fi
