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

        /** Whether it is known, without reading them, that none of its rows is null. */
        default boolean lacksNulls() {
            return false;
        }
    }

    /** Rows picked from other picked rows. Their numbers in the source are worked out only if a column is read. */
    private static final class Picks {
        private int[] rows;
        private final int count;

        /** What {@code rows} index, or null if that is the source. */
        private @Nullable Picks inner;

        Picks(int[] rows, int count, @Nullable Picks inner) {
            this.rows = rows;
            this.count = count;
            this.inner = inner;
        }

        int[] inSource() {
            for (; inner != null; inner = inner.inner) {
                rows = Rows.select(inner.rows, rows, count);
            }
            return rows;
        }
    }

    private final Source source;
    private final Picks picks;
    private @Nullable Vector loaded;

    public LazyVector(Source source, int[] rows, int size) {
        this(source, new Picks(rows, size, null));
    }

    private LazyVector(Source source, Picks picks) {
        this.source = source;
        this.picks = picks;
    }

    /** Each column's listed rows. Neighbours that came through the same selections share one list of rows. */
    static Vector[] select(Vector[] columns, int[] rows, int count) {
        Vector[] selected = new Vector[columns.length];
        Vector nulls = new NullVector(count);
        Picks direct = new Picks(rows, count, null);
        Picks nested = direct;
        for (int i = 0; i < columns.length; i++) {
            // The field is read directly, since a call of loaded() would have the JIT compiler inline whole decoders
            // here.
            Vector column = columns[i] instanceof LazyVector lazy && lazy.loaded != null ? lazy.loaded : columns[i];
            if (column instanceof NullVector) {
                selected[i] = nulls;
            } else if (column instanceof LazyVector lazy) {
                Picks inner = nested.inner;
                if (inner == null || inner.rows != lazy.picks.rows || inner.inner != lazy.picks.inner) {
                    nested = new Picks(rows, count, lazy.picks);
                }
                selected[i] = new LazyVector(lazy.source, nested);
            } else {
                selected[i] = new LazyVector(column::select, direct);
            }
        }
        return selected;
    }

    boolean lacksNulls() {
        return source.lacksNulls();
    }

    @Override
    public int size() {
        return picks.count;
    }

    @Override
    public Vector loaded() {
        if (loaded == null) {
            loaded = source.select(picks.inSource(), picks.count);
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
        return loaded == null
                ? source.select(new Picks(picked, count, picks).inSource(), count)
                : loaded.select(picked, count);
    }

    @Override
    public long bytes() {
        return loaded().bytes();
    }
}
