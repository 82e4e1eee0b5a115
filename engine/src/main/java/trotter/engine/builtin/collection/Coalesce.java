package trotter.engine.builtin.collection;

import trotter.engine.vector.Batch;
import trotter.engine.vector.Interleaver;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/** COALESCE. Analysis has cast its arguments to one type. */
final class Coalesce {
    private Coalesce() {}

    @Builtin(
            name = "COALESCE",
            addition = true,
            forms = @Form(takes = "any first, any others..."),
            returns = "null",
            schema = "likeFirst",
            doc =
                    "The first argument that is not null, in the type that all of them share. Every argument is computed.",
            example = "COALESCE(null, 2, 3.5)",
            gives = "2.0")
    static Vector firstPresent(Batch arguments) {
        Interleaver result = new Interleaver(arguments.size());
        int[] open = Rows.range(0, arguments.size());
        int count = open.length;
        for (int i = 0; i < arguments.columnCount() && count > 0; i++) {
            Vector values = arguments.column(i);
            int[] filled = new int[count];
            int found = 0;
            for (int at = 0; at < count; at++) {
                int row = open[at];
                if (values.isNull(row)) {
                    open[at - found] = row;
                } else {
                    filled[found++] = row;
                }
            }
            result.place(values.gather(filled, found), filled);
            count -= found;
        }
        return result.build();
    }

    static Field likeFirst(Schema arguments) {
        if (!arguments.known()) {
            throw new IllegalArgumentException("name the fields by position, as in COALESCE($0, $1)");
        }
        return new Field(null, arguments.typeAt(0));
    }
}
