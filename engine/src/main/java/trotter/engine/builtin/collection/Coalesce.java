package trotter.engine.builtin.collection;

import trotter.engine.vector.Batch;
import trotter.engine.vector.Interleaver;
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
        return Interleaver.firstPresent(arguments);
    }

    static Field likeFirst(Schema arguments) {
        if (!arguments.known()) {
            throw new IllegalArgumentException("name the fields by position, as in COALESCE($0, $1)");
        }
        return new Field(null, arguments.typeAt(0));
    }
}
