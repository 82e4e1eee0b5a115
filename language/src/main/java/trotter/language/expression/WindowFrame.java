package trotter.language.expression;

import java.io.Serializable;

/**
 * The rows of its partition that a window's aggregate reads for one row. The ends count from that row, and are negative
 * before it.
 *
 * @param withPeers whether it runs on through the later rows that tie with the current one
 */
public record WindowFrame(long first, long last, boolean withPeers) implements Serializable {
    /** Further than any partition reaches, and yet safe to add to a row's number. */
    public static final long UNBOUNDED = 1L << 60;

    /** SQL's default without ORDER BY. */
    public static final WindowFrame PARTITION = new WindowFrame(-UNBOUNDED, UNBOUNDED, false);

    /** SQL's default with ORDER BY. */
    public static final WindowFrame SO_FAR = new WindowFrame(-UNBOUNDED, 0, true);

    public boolean isWholePartition() {
        return first == -UNBOUNDED && last == UNBOUNDED;
    }
}
