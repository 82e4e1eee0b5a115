package org.apache.pig.impl.logicalLayer.schema;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.FrontendException;

/** Short ways to declare a tuple or bag of simple fields. */
public class SchemaUtil {
    public static Schema newTupleSchema(String name, List<String> names, List<Byte> types) throws FrontendException {
        if (names.size() != types.size()) {
            throw new FrontendException("there are " + names.size() + " names for " + types.size() + " types");
        }
        Schema fields = new Schema();
        for (int i = 0; i < names.size(); i++) {
            if (types.get(i) == DataType.TUPLE || types.get(i) == DataType.BAG) {
                throw new FrontendException("SchemaUtil cannot nest a tuple or bag; use Utils.getSchemaFromString");
            }
            fields.add(new Schema.FieldSchema(names.get(i), types.get(i)));
        }
        return new Schema(new Schema.FieldSchema(name, fields));
    }

    public static Schema newTupleSchema(String name, String[] names, Byte[] types) throws FrontendException {
        return newTupleSchema(name, List.of(names), List.of(types));
    }

    public static Schema newTupleSchema(List<String> names, List<Byte> types) throws FrontendException {
        return newTupleSchema("t", names, types);
    }

    public static Schema newTupleSchema(String[] names, Byte[] types) throws FrontendException {
        return newTupleSchema("t", names, types);
    }

    public static Schema newTupleSchema(List<Byte> types) throws FrontendException {
        return newTupleSchema(numbered(types), types);
    }

    public static Schema newTupleSchema(Byte[] types) throws FrontendException {
        return newTupleSchema(List.of(types));
    }

    public static Schema newBagSchema(String name, String tupleName, List<String> names, List<Byte> types)
            throws FrontendException {
        return new Schema(new Schema.FieldSchema(name, newTupleSchema(tupleName, names, types), DataType.BAG));
    }

    public static Schema newBagSchema(String name, String tupleName, String[] names, Byte[] types)
            throws FrontendException {
        return newBagSchema(name, tupleName, List.of(names), List.of(types));
    }

    public static Schema newBagSchema(List<String> names, List<Byte> types) throws FrontendException {
        return newBagSchema("b", "t", names, types);
    }

    public static Schema newBagSchema(String[] names, Byte[] types) throws FrontendException {
        return newBagSchema("b", "t", names, types);
    }

    public static Schema newBagSchema(List<Byte> types) throws FrontendException {
        return newBagSchema(numbered(types), types);
    }

    public static Schema newBagSchema(Byte[] types) throws FrontendException {
        return newBagSchema(List.of(types));
    }

    private static List<String> numbered(List<Byte> types) {
        return IntStream.range(0, types.size()).mapToObj(i -> "f" + i).toList();
    }
}
