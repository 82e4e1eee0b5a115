package org.apache.pig;

import java.util.List;
import org.apache.pig.tools.pigstats.PigProgressNotificationListener;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import trotter.cli.PigCommand;
import trotter.embed.EmbeddingHost;
import trotter.embed.StatsCollector;

/** Runs the {@code pig} command inside a program. */
public abstract class PigRunner {
    /** The command's exit codes, which docs/running.md explains. */
    public abstract static class ReturnCode {
        public static final int UNKNOWN = -1;
        public static final int SUCCESS = 0;
        public static final int RETRIABLE_EXCEPTION = 1;
        public static final int FAILURE = 2;
        public static final int PARTIAL_FAILURE = 3;
        public static final int ILLEGAL_ARGS = 4;
        public static final int IO_EXCEPTION = 5;
        public static final int PIG_EXCEPTION = 6;
        public static final int PARSE_EXCEPTION = 7;
        public static final int THROWABLE_EXCEPTION = 8;
    }

    /** Failures are printed as the command prints them, and are in the result. */
    public static PigStats run(String[] arguments, @Nullable PigProgressNotificationListener listener) {
        StatsCollector collector = new StatsCollector(listener);
        return PigStats.start(
                collector.finish(new PigCommand(EmbeddingHost.host(), collector).run(List.of(arguments))));
    }
}
