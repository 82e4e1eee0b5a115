package org.apache.pig.backend.hadoop.executionengine.shims;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Makes Hadoop's contexts, for loaders that drive an InputFormat themselves. */
public class HadoopShims {
    public static JobContext cloneJobContext(JobContext job) throws IOException, InterruptedException {
        return createJobContext(new JobConf(job.getConfiguration()), job.getJobID());
    }

    public static JobContext createJobContext(Configuration conf, JobID id) {
        return new JobContextImpl(conf, id);
    }

    public static TaskAttemptContext createTaskAttemptContext(Configuration conf, TaskAttemptID id) {
        return new TaskAttemptContextImpl(conf, id);
    }

    public static boolean isMap(TaskAttemptID id) {
        return id.getTaskType() == TaskType.MAP;
    }

    public static TaskAttemptID getNewTaskAttemptID() {
        return createTaskAttemptID("", 1, true, 1, 1);
    }

    public static TaskAttemptID createTaskAttemptID(String tracker, int job, boolean map, int task, int attempt) {
        return new TaskAttemptID(tracker, job, map ? TaskType.MAP : TaskType.REDUCE, task, attempt);
    }

    public static boolean hasFileSystemImpl(Path path, Configuration conf) {
        String scheme = path.toUri().getScheme();
        try {
            return scheme == null || FileSystem.getFileSystemClass(scheme, conf) != null;
        } catch (IOException unknown) {
            return false;
        }
    }
}
