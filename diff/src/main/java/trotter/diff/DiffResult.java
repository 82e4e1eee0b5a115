package trotter.diff;

import java.util.List;

/**
 * What a comparison found.
 *
 * @param layout how the outputs differ apart from their rows, such as in their schemas
 * @param nearRows how many pairs of rows differed only in the digits of doubles that are ignored
 */
public record DiffResult(Summary older, Summary newer, List<String> layout, long nearRows) {
    /**
     * @param alone how many of its rows the other output lacks
     * @param first the first few of those
     */
    public record Summary(String location, StoredFormat format, int parts, long rows, long alone, List<Row> first) {}

    /**
     * @param number its place in its output, from 1; zero unless the order of rows counts
     * @param times how many more of it this output has than the other
     */
    public record Row(long number, String text, long times) {}

    public boolean isSame() {
        return layout.isEmpty() && older.alone() == 0 && newer.alone() == 0;
    }
}
