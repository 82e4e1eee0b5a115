package trotter.engine.exchange;

import java.io.Serializable;

/**
 * Rows on their way from some stages to others, in numbered partitions.
 *
 * @param broadcast whether any task may read it; otherwise each partition goes to one task of one stage
 */
public record Exchange(int id, int partitions, boolean broadcast) implements Serializable {}
