package trotter.engine.builtin.call;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.NumberReports;
import trotter.engine.function.Kernel;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.text.ValueText;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.catalog.Binding;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;
import trotter.language.value.Values;

/**
 * One function call in the script, in one task. It converts arguments to the vectors that a loop expects, and builds
 * the call's errors and warnings.
 */
public final class CallSite {
    private static final int SAMPLE_LENGTH = 80;

    private final Binding function;
    private final Span span;
    private final TaskContext task;
    private final long mostResultBytes;
    private @Nullable DateTimeZone zone;

    public CallSite(Binding function, Span span, TaskContext task) {
        this.function = function;
        this.span = span;
        this.task = task;
        this.mostResultBytes = Kernel.mostResultBytes(task);
    }

    public Binding function() {
        return function;
    }

    public Span span() {
        return span;
    }

    public TaskContext task() {
        return task;
    }

    /** Whether a kernel whose results so far take this many bytes should go on to its next row. */
    public boolean hasRoom(long resultBytes) {
        return resultBytes <= mostResultBytes;
    }

    public String name() {
        return function.spec().name();
    }

    public Kind resultKind() {
        return function.result().type().kind();
    }

    /** The arguments of DEFINE. */
    public List<String> options() {
        return function.spec().arguments();
    }

    public @Nullable String option(int index, @Nullable String fallback) {
        return index < options().size() ? options().get(index) : fallback;
    }

    /** The zone of datetimes that do not name one. */
    public DateTimeZone zone() {
        if (zone == null) {
            zone = task.zone();
        }
        return zone;
    }

    public NumberVector numbers(Vector vector, Kind kind) {
        return vector instanceof NumberVector numbers && numbers.kind() == kind
                ? numbers
                : Coercion.numbers(this, vector, kind, !foldsTextOfNumbers());
    }

    /**
     * Whether the bags hold text that is known to be numbers, so that other text, such as NA, means a missing value.
     */
    private boolean foldsTextOfNumbers() {
        return function.has(Binding.Trait.AGGREGATE)
                && !function.parameters().isEmpty()
                && function.parameters().get(0).type().inner().typeAt(0) instanceof ByteArrayType bytes
                && bytes.number() != null;
    }

    /** The same, but with a warning and a null for text that is no number. */
    public NumberVector readableNumbers(Vector vector, Kind kind) {
        return Coercion.numbers(this, vector, kind, false);
    }

    /** An argument that is declared chararray or bytearray. */
    public BytesVector text(Vector vector, int argument) {
        List<Field> parameters = function.parameters();
        boolean raw = parameters.isEmpty()
                || (argument < parameters.size()
                        && parameters.get(argument).type().kind() == Kind.BYTEARRAY);
        return raw && vector instanceof BytesVector bytes ? bytes : text(vector, raw ? Kind.BYTEARRAY : Kind.CHARARRAY);
    }

    public BytesVector text(Vector vector, Kind kind) {
        return vector instanceof BytesVector bytes && bytes.kind() == kind ? bytes : Coercion.text(this, vector, kind);
    }

    public BagVector bags(Vector vector) {
        return vector instanceof BagVector bags ? bags : Coercion.collections(this, vector, Kind.BAG);
    }

    /** The keys and values of maps. */
    public BagVector entries(Vector vector) {
        return vector instanceof MapVector maps ? maps.entries() : Coercion.collections(this, vector, Kind.MAP);
    }

    /** A vector whose boxed values are all of one kind, or null. */
    public Vector values(Vector vector, Kind kind) {
        return Coercion.values(this, vector, kind, true);
    }

    /** Reports that a row gave null, where the function defines that for a bad argument. */
    public void warn(Supplier<String> reason) {
        task.warnings().report(Check.VALUES, span, 1, () -> Diagnostic.warning(name() + " " + reason.get(), span));
    }

    public NumberReports numberReports() {
        return new NumberReports(task.warnings(), span);
    }

    /** The error for a row whose arguments the function refused. */
    public ScriptException failure(Batch arguments, int row, RuntimeException refusal) {
        StringJoiner call = new StringJoiner(", ", "the call was " + name() + "(", ")");
        for (Object value : arguments.row(row).fields()) {
            call.add(show(value));
        }
        return new ScriptException(
                List.of(Diagnostic.error(name() + " failed: " + reasonOf(refusal), span)
                        .withNote(call.toString())),
                refusal);
    }

    /** The error for a value that cannot stand for what the function needs. */
    public ScriptException wrongValue(@Nullable Object value, String wanted) {
        return Diagnostic.error(
                        name() + " needs " + wanted + ", but got the " + Values.kindOf(value) + " " + show(value), span)
                .withNote(
                        "a type in the AS of its LOAD, or a cast such as (double) field before any GROUP, turns what it cannot read into null")
                .exception();
    }

    /** A value as a message quotes it. */
    public static String show(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        String sample = ValueText.start(value, SAMPLE_LENGTH);
        return value instanceof String || value instanceof Bytes ? "'" + sample + "'" : sample;
    }

    /** The message of a library's exception, on one line. */
    public static String reasonOf(RuntimeException refusal) {
        if (refusal instanceof PatternSyntaxException syntax) {
            return show(syntax.getPattern()) + " is no regular expression (" + syntax.getDescription() + ")";
        }
        return Objects.requireNonNullElse(
                refusal.getMessage(), refusal.getClass().getSimpleName());
    }
}
