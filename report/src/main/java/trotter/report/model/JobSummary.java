package trotter.report.model;

import java.util.List;

/** One job of a run. Each step comes after those that it reads. */
public record JobSummary(int number, CompletionStatus status, long nanos, long spilledBytes, List<StepSummary> steps) {}
