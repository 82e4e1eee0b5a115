package trotter.engine.stage;

import java.io.Serializable;
import java.util.Arrays;

/**
 * What one task of a stage did, or several together.
 *
 * @param stepRows how many rows each step was given
 */
public record Counts(long sourceRows, long[] stepRows) implements Serializable {
    public Counts plus(Counts other) {
        long[] rows = stepRows.clone();
        Arrays.setAll(rows, step -> stepRows[step] + other.stepRows[step]);
        return new Counts(sourceRows + other.sourceRows, rows);
    }
}
