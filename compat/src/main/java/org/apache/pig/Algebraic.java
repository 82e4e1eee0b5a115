package org.apache.pig;

/**
 * An aggregate that can be computed in parts. Each method names the class of an {@link EvalFunc}, which is made with the
 * arguments of DEFINE.
 */
public interface Algebraic {
    /** Gets a bag of one row, and gives a partial result as a tuple. */
    String getInitial();

    /** Gets a bag of partial results, any number of times, and gives one. */
    String getIntermed();

    /** Gets a bag of partial results, and gives the result. */
    String getFinal();
}
