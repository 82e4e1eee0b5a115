package trotter.hadoop.mapreduce;

import java.net.URLClassLoader;
import org.apache.hadoop.util.ApplicationClassLoader;

/**
 * Finds the shipped classes that are in Hadoop's own packages, such as a file system's connector. Hadoop's loader seeks
 * those only on the node. The node's copy still comes first, since it fits the node's Hadoop.
 */
final class TaskClassLoader extends URLClassLoader {
    private TaskClassLoader(ApplicationClassLoader job) {
        super(job.getURLs(), job);
    }

    /** Makes it this thread's context loader. The local runner needs none. */
    static void install() {
        if (Thread.currentThread().getContextClassLoader() instanceof ApplicationClassLoader job) {
            Thread.currentThread().setContextClassLoader(new TaskClassLoader(job));
        }
    }
}
