package org.apache.pig;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** A loader that can skip rows that a FILTER would drop. The FILTER still runs. */
public interface LoadPredicatePushdown {
    @Nullable
    List<String> getPredicateFields(String location, Job job) throws IOException;

    List<Expression.OpType> getSupportedExpressionTypes();

    void setPushdownPredicate(Expression predicate) throws IOException;
}
