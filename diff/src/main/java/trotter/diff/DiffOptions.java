package trotter.diff;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison is asked for.
 *
 * @param strict the accidents of a run that count as differences all the same
 * @param tolerance how far apart two doubles may be, as a fraction of the larger; null for only their last digits
 */
public record DiffOptions(
        Side older,
        Side newer,
        Set<Accident> strict,
        @Nullable Double tolerance) {
    /** What may differ between two runs of one script, and so is ignored unless the user says otherwise. */
    public enum Accident {
        PARTS,
        ROWS,
        BAGS,
        MAPS,
        DIGITS
    }

    /**
     * One of the two outputs.
     *
     * @param format null to find it from the files
     * @param delimiter as PigStorage takes it; null to find it from the files
     * @param header whether each part starts with the names of the fields
     */
    public record Side(
            String location,
            @Nullable StoredFormat format,
            @Nullable String delimiter,
            boolean header) {}

    boolean counts(Accident accident) {
        return strict.contains(accident);
    }
}
