package org.apache.pig.tools.pigstats;

import java.util.EventListener;
import org.apache.pig.impl.plan.OperatorPlan;

/** Is told of the progress of a script. Each job is reported as a separate launch. */
public interface PigProgressNotificationListener extends EventListener {
    void initialPlanNotification(String scriptId, OperatorPlan<?> plan);

    void launchStartedNotification(String scriptId, int jobsToLaunch);

    void jobsSubmittedNotification(String scriptId, int jobsSubmitted);

    void jobStartedNotification(String scriptId, String jobId);

    void jobFinishedNotification(String scriptId, JobStats job);

    void jobFailedNotification(String scriptId, JobStats job);

    void outputCompletedNotification(String scriptId, OutputStats output);

    void progressUpdatedNotification(String scriptId, int percent);

    void launchCompletedNotification(String scriptId, int jobsSucceeded);
}
