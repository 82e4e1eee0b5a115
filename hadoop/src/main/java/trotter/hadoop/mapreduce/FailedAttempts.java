package trotter.hadoop.mapreduce;

import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import trotter.formats.file.Place;

/**
 * Tells an attempt how many before it have failed. Its number does not, since Hadoop also numbers those that it
 * preempted or lost with their node. An attempt that fails marks itself, and the client marks those that crash.
 */
record FailedAttempts(Place folder) {
    /** Each new application master starts its attempts at the next multiple of this, and forgets earlier failures. */
    private static final int ATTEMPTS_PER_MASTER = 1000;

    /** The mark is a folder, because two processes may safely make the same one at once. */
    void add(TaskAttemptID attempt) throws IOException {
        folder.fileSystem().makeFolders(mark(attempt));
    }

    int before(TaskAttemptID attempt) throws IOException {
        int failed = 0;
        for (int id = attempt.getId() - attempt.getId() % ATTEMPTS_PER_MASTER; id < attempt.getId(); id++) {
            if (folder.fileSystem().find(mark(new TaskAttemptID(attempt.getTaskID(), id))) != null) {
                failed++;
            }
        }
        return failed;
    }

    private String mark(TaskAttemptID attempt) {
        return folder.resolve("failed-" + attempt).path();
    }
}
