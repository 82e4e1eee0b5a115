package trotter.engine.builtin.call;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;

/** Arguments that a call may leave out, or give any number of. */
public final class Repeated {
    private Repeated() {}

    /** An argument, or a constant if the call leaves it out. */
    public static Vector orElse(Batch arguments, int index, Object fallback) {
        return index < arguments.columnCount()
                ? arguments.column(index)
                : VectorBuilder.of(fallback).gather(new int[arguments.size()], arguments.size());
    }

    /** The arguments from one position on, boxed. */
    public static final class Boxes {
        private final Batch rest;

        public Boxes(Batch arguments, int from) {
            rest = arguments.tail(from);
        }

        /** Whether any of them is null. */
        public boolean isNull(int row) {
            for (int i = 0; i < rest.width(row); i++) {
                if (rest.column(i).isNull(row)) {
                    return true;
                }
            }
            return false;
        }

        public @Nullable Object[] at(int row) {
            return rest.row(row).fields();
        }
    }

    /** The arguments from one position on, as text. */
    public static final class Slices {
        private final Batch rest;
        private final BytesVector[] columns;
        private final Slice[] views;

        public Slices(CallSite site, Batch arguments, int from) {
            rest = arguments.tail(from);
            columns = new BytesVector[rest.columnCount()];
            views = new Slice[columns.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = site.text(rest.column(i), from + i);
                views[i] = new Slice();
            }
        }

        /** Whether any of them is null. */
        public boolean isNull(int row) {
            for (int i = 0; i < rest.width(row); i++) {
                if (columns[i].isNull(row)) {
                    return true;
                }
            }
            return false;
        }

        public Slice[] at(int row) {
            int width = rest.width(row);
            for (int i = 0; i < width; i++) {
                views[i].pointAt(columns[i], row);
            }
            return width == views.length ? views : Arrays.copyOf(views, width);
        }
    }
}
