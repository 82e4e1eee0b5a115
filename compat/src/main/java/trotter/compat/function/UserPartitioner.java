package trotter.compat.function;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.io.NullableBag;
import org.apache.pig.impl.io.NullableBigDecimalWritable;
import org.apache.pig.impl.io.NullableBigIntegerWritable;
import org.apache.pig.impl.io.NullableBooleanWritable;
import org.apache.pig.impl.io.NullableBytesWritable;
import org.apache.pig.impl.io.NullableDateTimeWritable;
import org.apache.pig.impl.io.NullableDoubleWritable;
import org.apache.pig.impl.io.NullableFloatWritable;
import org.apache.pig.impl.io.NullableIntWritable;
import org.apache.pig.impl.io.NullableLongWritable;
import org.apache.pig.impl.io.NullableText;
import org.apache.pig.impl.io.NullableTuple;
import org.apache.pig.impl.io.PigNullableWritable;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigValues;
import trotter.engine.function.CustomPartitioner;
import trotter.engine.text.ValueText;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Asks the Hadoop partitioner that PARTITION BY names. Its value is an empty tuple, since it is asked once for each key. */
final class UserPartitioner implements CustomPartitioner {
    private final UserCodeContext context;
    private final FunctionSpec spec;
    private final Span span;
    private final Partitioner<PigNullableWritable, Writable> partitioner;

    @SuppressWarnings("unchecked") // A partitioner for other keys fails at its first call.
    UserPartitioner(UserCodeContext context, FunctionSpec spec, Span span) {
        this.context = context;
        this.spec = spec;
        this.span = span;
        partitioner = context.call(spec.name(), span, () -> {
            Partitioner<PigNullableWritable, Writable> made = context.instantiate(spec, Partitioner.class);
            if (made instanceof Configurable configurable) {
                configurable.setConf(context.configuration());
            }
            return made;
        });
    }

    @Override
    public int partition(@Nullable Object key, Type type, int partitions) {
        int chosen = context.call(
                spec.name(),
                span,
                () -> partitioner.getPartition(
                        writable(PigValues.toPig(key), type.kind()), new NullableTuple(), partitions));
        if (chosen < 0 || chosen >= partitions) {
            throw Diagnostic.error(
                            spec.name() + " chose part " + chosen + " for the key '" + ValueText.of(key) + "'", span)
                    .withNote("getPartition must return a number from 0 to " + (partitions - 1))
                    .exception();
        }
        return chosen;
    }

    /** The class goes by the declared type, so that partitioners can cast to it even when the key is null. */
    private static PigNullableWritable writable(@Nullable Object key, Kind declared) {
        PigNullableWritable writable = switch (declared) {
            case CHARARRAY -> key instanceof String text ? new NullableText(text) : new NullableText();
            case BOOLEAN -> new NullableBooleanWritable(Boolean.TRUE.equals(key));
            case INT -> new NullableIntWritable(number(key).intValue());
            case LONG -> new NullableLongWritable(number(key).longValue());
            case FLOAT -> new NullableFloatWritable(number(key).floatValue());
            case DOUBLE -> new NullableDoubleWritable(number(key).doubleValue());
            case BIGINTEGER ->
                key instanceof BigInteger whole
                        ? new NullableBigIntegerWritable(whole)
                        : new NullableBigIntegerWritable();
            case BIGDECIMAL ->
                key instanceof BigDecimal decimal
                        ? new NullableBigDecimalWritable(decimal)
                        : new NullableBigDecimalWritable();
            case DATETIME ->
                key instanceof DateTime time ? new NullableDateTimeWritable(time) : new NullableDateTimeWritable();
            case TUPLE -> key instanceof Tuple tuple ? new NullableTuple(tuple) : new NullableTuple();
            case BAG -> key instanceof DataBag bag ? new NullableBag(bag) : new NullableBag();
            case NULL, BYTEARRAY, MAP -> new NullableBytesWritable(key);
        };
        writable.setNull(key == null);
        return writable;
    }

    private static Number number(@Nullable Object key) {
        return key instanceof Number number ? number : 0;
    }
}
