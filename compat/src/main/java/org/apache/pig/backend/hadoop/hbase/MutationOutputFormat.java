package org.apache.pig.backend.hadoop.hbase;

import java.io.IOException;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.BufferedMutatorParams;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Sends puts and deletes to a table, as HBase's TableOutputFormat does. They take effect at once, so there is no commit. */
final class MutationOutputFormat extends OutputFormat<Object, Mutation> {
    private final HBaseTable table;
    private @Nullable Connection connection;

    MutationOutputFormat(HBaseTable table) {
        this.table = table;
    }

    @Override
    public void checkOutputSpecs(JobContext job) throws IOException {
        table.connectAndCheck().close();
    }

    @Override
    public RecordWriter<Object, Mutation> getRecordWriter(TaskAttemptContext task) throws IOException {
        connection = table.connect();
        return new MutationWriter(connection);
    }

    private void disconnect() throws IOException {
        if (connection != null) {
            connection.close();
        }
    }

    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
        return new OutputCommitter() {
            @Override
            public void setupJob(JobContext job) {}

            @Override
            public void setupTask(TaskAttemptContext task) {}

            @Override
            public boolean needsTaskCommit(TaskAttemptContext task) {
                return false;
            }

            @Override
            public void commitTask(TaskAttemptContext task) {}

            /** A failed task's writer is never closed. */
            @Override
            public void abortTask(TaskAttemptContext task) throws IOException {
                disconnect();
            }
        };
    }

    private final class MutationWriter extends RecordWriter<Object, Mutation> {
        private final BufferedMutator mutator;

        /** Kept until the end, since HBase only logs what a timed flush throws, and an ErrorHandler may go on. */
        private volatile @Nullable IOException failure;

        MutationWriter(Connection open) throws IOException {
            mutator = open.getBufferedMutator(
                    new BufferedMutatorParams(table.name()).listener((refused, from) -> failure = refused));
        }

        @Override
        public void write(@Nullable Object key, Mutation mutation) throws IOException {
            mutator.mutate(mutation);
            check();
        }

        @Override
        public void close(TaskAttemptContext task) throws IOException {
            mutator.close();
            disconnect();
            check();
        }

        private void check() throws IOException {
            IOException refused = failure;
            if (refused != null) {
                throw refused;
            }
        }
    }
}
