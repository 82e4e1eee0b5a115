package trotter.conformance;

import java.util.List;

/** A way to run the engine. No result that is promised may depend on it. */
enum Mode {
    DEFAULT(),
    UNOPTIMISED("-Dpig.optimizer.enabled=false"),
    TINY_BATCHES("-Dpig.batch.rows=3"),
    LARGE_INPUT("-Dpig.small.input.bytes=0", "-Dpig.split.bytes=16", "-Dpig.local.threads=4"),
    SPILLING("-Dpig.memory.bytes=1"),
    MAPREDUCE(),
    MAPREDUCE_LARGE_INPUT(LARGE_INPUT.flags),
    SPARK_LOCAL(),
    SPARK_LOCAL_LARGE_INPUT(LARGE_INPUT.flags);

    private final String flags;

    Mode(String... flags) {
        this.flags = String.join(" ", flags);
    }

    List<String> flags() {
        return flags.isEmpty() ? List.of() : List.of(flags.split(" "));
    }

    /** What follows {@code -x}. */
    String backEnd() {
        return name().startsWith("MAPREDUCE") ? "mapreduce" : name().startsWith("SPARK") ? "spark_local" : "local";
    }

    /** Whether each stage has several tasks and partitions. */
    boolean isLarge() {
        return name().endsWith("LARGE_INPUT");
    }
}
