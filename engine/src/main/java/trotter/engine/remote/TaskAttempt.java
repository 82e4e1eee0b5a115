package trotter.engine.remote;

import java.util.Set;

/**
 * One try at a task.
 *
 * @param number above that of any earlier try, and above zero
 * @param last whether the cluster would give up if this one failed
 * @param failedSinks those for which no more work is wanted
 */
public record TaskAttempt(TaskSpec task, int number, boolean last, Set<Integer> failedSinks) {}
