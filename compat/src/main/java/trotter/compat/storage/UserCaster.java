package trotter.compat.storage;

import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadFunc;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.StreamToPig;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCode;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigSchemas;
import trotter.compat.value.PigValues;
import trotter.engine.cast.ForeignCaster;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.VectorBuilder;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Span;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.value.Bytes;

/** Casts bytes with the LoadCaster of the user's loader or deserialiser that they came from. */
public record UserCaster(UserCode code, FunctionSpec loader) implements ForeignCaster {
    /** A caster that is the plain text one is replaced by the engine's, which reads whole columns. */
    static Caster of(UserCodeContext context, FunctionSpec spec, Callable<@Nullable LoadCaster> getLoadCaster) {
        LoadCaster caster = context.call(spec.name(), null, getLoadCaster);
        if (caster == null) {
            return new Caster.Limited(
                    Set.of(),
                    spec.name()
                            + " has no LoadCaster; if its bytes are text, let getLoadCaster return a Utf8StorageConverter");
        }
        return caster.getClass() == Utf8StorageConverter.class ? Caster.TEXT : new UserCaster(context.code(), spec);
    }

    @Override
    public Reader open(Span span, TaskContext task) {
        UserCodeContext context = code.lease(task);
        String who = "the LoadCaster of " + loader.name();
        LoadCaster caster = context.call(
                who, span, () -> Objects.requireNonNull(casterOf(context.instantiate(loader, Object.class))));
        return (bytes, target) -> context.call(who, span, () -> {
            ResourceFieldSchema field = new ResourceFieldSchema(PigSchemas.toPig(new Field(null, target)));
            VectorBuilder values = new VectorBuilder(bytes.size());
            for (int row = 0; row < bytes.size(); row++) {
                values.add(
                        bytes.get(row) instanceof Bytes raw
                                ? PigValues.toEngine(read(caster, raw.array(), field))
                                : null);
            }
            return values.build();
        });
    }

    private static @Nullable LoadCaster casterOf(Object source) throws IOException {
        return source instanceof StreamToPig stream ? stream.getLoadCaster() : ((LoadFunc) source).getLoadCaster();
    }

    /** Calls the method of a LoadCaster that gives a type. */
    public static @Nullable Object read(LoadCaster caster, byte[] bytes, ResourceFieldSchema field) throws IOException {
        return switch (field.getType()) {
            case DataType.BOOLEAN -> caster.bytesToBoolean(bytes);
            case DataType.INTEGER -> caster.bytesToInteger(bytes);
            case DataType.LONG -> caster.bytesToLong(bytes);
            case DataType.FLOAT -> caster.bytesToFloat(bytes);
            case DataType.DOUBLE -> caster.bytesToDouble(bytes);
            case DataType.BIGINTEGER -> caster.bytesToBigInteger(bytes);
            case DataType.BIGDECIMAL -> caster.bytesToBigDecimal(bytes);
            case DataType.DATETIME -> caster.bytesToDateTime(bytes);
            case DataType.CHARARRAY -> caster.bytesToCharArray(bytes);
            case DataType.MAP -> caster.bytesToMap(bytes, field);
            case DataType.TUPLE -> caster.bytesToTuple(bytes, field);
            case DataType.BAG -> caster.bytesToBag(bytes, field);
            default -> new DataByteArray(bytes);
        };
    }
}
