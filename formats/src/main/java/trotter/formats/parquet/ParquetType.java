package trotter.formats.parquet;

import java.util.List;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * A part of a Parquet schema as Pig sees it.
 *
 * <p>A leaf's values each carry two levels. The definition level counts the optional and repeated ancestors that are
 * there. The repetition level says which repeated ancestor has moved on to another item, with zero for a new row.
 */
sealed interface ParquetType {
    Type type();
    /** @param defined the definition level of a value that is not null */
    record Leaf(int column, PrimitiveColumn primitive, int defined, int repeated) implements ParquetType {
        @Override
        public Type type() {
            return primitive.type();
        }
    }

    record Struct(List<ParquetType> fields, int defined, TupleType type) implements ParquetType {}
    /**
     * A bag or a map.
     *
     * @param item a struct gives the fields of a row, and anything else its only field
     * @param defined the definition level of an empty list; that of an item is one more
     * @param repeated the repetition level of an item after the first
     */
    record Items(ParquetType item, int defined, int repeated, Type type) implements ParquetType {}
}
