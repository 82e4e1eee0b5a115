package trotter.engine.remote;

import java.util.Set;

/**
 * One attempt at a task.
 *
 * @param number positive, and greater than that of any earlier attempt
 * @param last whether the cluster would give up if this attempt failed
 * @param failedSinks the sinks that have already failed, and so need no more work
 */
public record TaskAttempt(TaskSpec task, int number, boolean last, Set<Integer> failedSinks) {}
