package trotter.engine.vector;

import org.jspecify.annotations.Nullable;

/**
 * Some rows of a column, which are decoded or copied only when they are first read. So a filter or a join copies
 * nothing, and a scan decodes a column only for the rows that reach a step that reads it. One thread uses it.
 */
public final class LazyVector implements Vector {
    /** A column that can give any of its rows, at any later time and more than once. */
    public interface Source {
        /** The first {@code count} of the listed rows, flat or with a dictionary. The list never descends. */
        Vector select(int[] rows, int count);
    }

    private final Source source;
    private final int[] rows;
    private final int size;
    private @Nullable Vector loaded;

    public LazyVector(Source source, int[] rows, int size) {
        this.source = source;
        this.rows = rows;
        this.size = size;
    }

    /** Each column's listed rows. Columns that came through the same selections share one list of rows. */
    static Vector[] select(Vector[] columns, int[] rows, int count) {
        Vector[] selected = new Vector[columns.length];
        Vector nulls = new NullVector(count);
        int[] inner = rows;
        int[] composed = rows;
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] instanceof NullVector) {
                selected[i] = nulls;
            } else if (columns[i] instanceof LazyVector lazy && lazy.loaded == null) {
                if (lazy.rows != inner || composed == rows) {
                    inner = lazy.rows;
                    composed = Rows.select(inner, rows, count);
                }
                selected[i] = new LazyVector(lazy.source, composed, count);
            } else {
                selected[i] = new LazyVector(columns[i].loaded()::select, rows, count);
            }
        }
        return selected;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector loaded() {
        if (loaded == null) {
            loaded = source.select(rows, size);
        }
        return loaded;
    }

    @Override
    public Vector flat() {
        return loaded().flat();
    }

    @Override
    public boolean isNull(int row) {
        return loaded().isNull(row);
    }

    @Override
    public @Nullable Object get(int row) {
        return loaded().get(row);
    }

    @Override
    public Vector gather(int[] picked, int count) {
        return loaded().gather(picked, count);
    }

    @Override
    public Vector select(int[] picked, int count) {
        return loaded == null ? source.select(Rows.select(rows, picked, count), count) : loaded.select(picked, count);
    }

    @Override
    public long bytes() {
        return loaded().bytes();
    }
}
