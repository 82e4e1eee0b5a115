package org.apache.pig.impl.util;

import com.google.common.base.Throwables;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.PathFilter;
import org.apache.pig.FuncSpec;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.newplan.logical.Util;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.apache.pig.parser.ParserException;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigSchemas;
import trotter.compat.value.PigValues;
import trotter.language.parser.Syntax;
import trotter.language.source.ScriptException;

/** Odd helpers that users' code calls, above all the one that reads a schema from text. */
public class Utils {
    public static final PathFilter VISIBLE_FILES = MapRedUtil::isVisible;

    /** Fields without a name are called {@code val_0}, {@code tuple_0} and so on. */
    public static Schema getSchemaFromString(String text) throws ParserException {
        try {
            Schema schema = Objects.requireNonNull(PigSchemas.toPig(Syntax.schema(text)));
            PigSchemas.nameFields(schema);
            schema.getFields().forEach(Utils::declareTuples);
            return schema;
        } catch (ScriptException error) {
            throw new ParserException("'" + text + "' is not a schema: " + error.getMessage());
        }
    }

    public static LogicalSchema parseSchema(String text) throws ParserException {
        return Objects.requireNonNull(Util.translateSchema(getSchemaFromString(text)));
    }

    /** Reads a schema as DESCRIBE prints it, in braces. */
    public static Schema getSchemaFromBagSchemaString(String text) throws ParserException {
        return getSchemaFromString(text.substring(1, text.length() - 1));
    }

    public static @Nullable Object parseConstant(String text) throws ParserException {
        try {
            return PigValues.toPig(Syntax.constant(text));
        } catch (ScriptException error) {
            throw new ParserException("'" + text + "' is not a constant: " + error.getMessage());
        }
    }

    /** Whether both are null, or neither is and, if asked, they are equal. */
    public static boolean checkNullEquals(@Nullable Object left, @Nullable Object right, boolean compare) {
        return (left == null || right == null) ? left == right : !compare || left.equals(right);
    }

    public static boolean checkNullAndClass(@Nullable Object left, @Nullable Object right) {
        return (left == null || right == null) ? left == right : left.getClass() == right.getClass();
    }

    public static String getStringFromArray(String[] parts) {
        return Arrays.stream(parts).map(part -> part + " ").collect(Collectors.joining());
    }

    public static FuncSpec buildSimpleFuncSpec(String className, byte... types) {
        Schema input = new Schema();
        for (byte type : types) {
            input.add(new Schema.FieldSchema(null, type));
        }
        return new FuncSpec(className, input);
    }

    public static String slashisize(String text) {
        return text.replace("\\", "\\\\");
    }

    public static String getStackStraceStr(Throwable failure) {
        return Throwables.getStackTraceAsString(failure);
    }

    private static void declareTuples(Schema.FieldSchema field) {
        if (field.schema != null) {
            field.schema.getFields().forEach(Utils::declareTuples);
        } else if (field.type == DataType.BAG) {
            field.schema = new Schema(new Schema.FieldSchema(null, DataType.TUPLE));
        }
    }
}
