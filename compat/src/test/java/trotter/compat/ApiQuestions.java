package trotter.compat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.PigException;
import org.apache.pig.ResourceSchema;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataReaderWriter;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import org.apache.pig.impl.logicalLayer.schema.SchemaUtil;
import org.apache.pig.impl.util.Utils;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;

/** Calls of the API whose answers can be compared. Run as a program on Apache Pig's class path, it records them. */
public final class ApiQuestions {
    private static final byte[] TYPES = {0, 1, 5, 6, 10, 15, 20, 25, 30, 50, 55, 60, 65, 70, 100, 110, 120, 123, 127, -1
    };

    private final List<String> answers = new ArrayList<>();

    private ApiQuestions() {}

    public static void main(String[] arguments) throws Exception {
        answers().forEach(System.out::println);
    }

    static List<String> answers() throws Exception {
        ApiQuestions questions = new ApiQuestions();
        questions.values();
        questions.types();
        questions.schemas();
        questions.merges();
        questions.functions();
        return questions.answers;
    }

    private void values() {
        DateTime time = new DateTime(86_400_000L, DateTimeZone.forOffsetHours(2));
        Map<String, Object> map = new HashMap<>(Map.of("k", 1));
        map.put("n", null);
        for (Object value : Arrays.asList(
                null,
                true,
                7,
                8L,
                1.5f,
                -2.5,
                "12",
                "1.5",
                "true",
                new DataByteArray("é"),
                new DataByteArray("34"),
                BigInteger.TEN,
                new BigDecimal("1.50"),
                time,
                "1970-01-02T02:00:00.000+02:00",
                map,
                tuple(1, null, "a"),
                bag(tuple(2), tuple(1)))) {
            ask(
                    "value " + value,
                    () -> DataType.findTypeName(value),
                    () -> tuple(value),
                    () -> tuple(value).toDelimitedString("|"),
                    () -> value instanceof DateTime ? "" : tuple(value, 1).hashCode(),
                    () -> DataType.toBoolean(value),
                    () -> DataType.toInteger(value),
                    () -> DataType.toLong(value),
                    () -> DataType.toFloat(value),
                    () -> DataType.toDouble(value),
                    () -> DataType.toBigInteger(value),
                    () -> DataType.toBigDecimal(value),
                    () -> DataType.toString(value),
                    () -> Arrays.toString(DataType.toBytes(value)),
                    () -> value == null ? "" : DataType.toDateTime(value).getMillis(),
                    () -> DataType.determineFieldSchema(value),
                    () -> written(value));
        }
        ask(
                "tuples",
                () -> tuple().hashCode(),
                () -> tuple(1).get(1),
                () -> tuple(1, 2).compareTo(tuple(3)),
                () -> tuple(1).compareTo(tuple(1L)),
                () -> tuple("b").compareTo(tuple("a")),
                () -> tuple(1).equals(tuple(1)),
                () -> tuple(1).equals(tuple(2)),
                () -> tuple(1).equals(tuple(1L)),
                () -> TupleFactory.getInstance().newTuple(2),
                () -> tuple(1).getType(0),
                () -> tuple(1).getClass().getName());
        ask(
                "bags",
                () -> bag().hashCode(),
                () -> bag(tuple(1), tuple(2)).equals(bag(tuple(2), tuple(1))),
                () -> bag(tuple(9)).compareTo(bag(tuple(2), tuple(1))),
                () -> filled(BagFactory.getInstance().newDistinctBag()),
                () -> filled(BagFactory.getInstance().newSortedBag(null)),
                () -> filled(BagFactory.getInstance().newLimitedSortedBag(null, 2)),
                () -> bag(tuple(), null));
        ask(
                "bytes",
                () -> new DataByteArray("b").compareTo(new DataByteArray("ab")) > 0,
                () -> new DataByteArray("é").compareTo(new DataByteArray("a")) > 0,
                () -> new DataByteArray("a").append("b").append(new byte[] {65, 66, 67}, 1, 2),
                () -> new DataByteArray(new byte[] {65, 66, 67}, 1, 2),
                () -> new DataByteArray().toString(),
                () -> DataType.mapToString(map));
    }

    private void types() {
        for (byte type : TYPES) {
            StringBuilder castable = new StringBuilder();
            StringBuilder merged = new StringBuilder();
            for (byte other : TYPES) {
                castable.append(answer(() -> DataType.castable(type, other) ? other + " " : ""));
                merged.append(answer(() -> DataType.mergeType(type, other) < 0
                        ? ""
                        : other + ">" + DataType.mergeType(type, other) + " "));
            }
            ask(
                    "type " + type,
                    () -> DataType.findTypeName(type),
                    () -> DataType.findTypeByName(DataType.findTypeName(type)),
                    () -> DataType.isUsableType(type) ? DataType.findTypeClass(type) : "",
                    () -> DataType.isAtomic(type),
                    () -> DataType.isComplex(type),
                    () -> DataType.isSchemaType(type),
                    () -> DataType.isNumberType(type),
                    () -> DataType.isUsableType(type),
                    () -> castable,
                    () -> merged);
        }
        ask(
                "type tables",
                DataType::numTypes,
                () -> new TreeMap<>(DataType.genTypeToNameMap()),
                () -> DataType.findTypeByName("INT"),
                () -> DataType.findTypeByName("integer"),
                () -> DataType.findType(Object.class),
                () -> DataType.findType(HashMap.class),
                () -> DataType.findType(new int[0]),
                () -> DataType.findType(Number.class));
    }

    private void schemas() throws Exception {
        for (String text : List.of(
                "a",
                "a:int, b:chararray",
                "(a:int, b)",
                "t:(a:int, u:(b:long))",
                "b:{(a:int)}",
                "b:{t:(a:int, c)}",
                "b:{}",
                "b:{()}",
                "t:()",
                "m:map[]",
                "m:[int]",
                "m:map[(a:int)]",
                "{(a:int)}",
                "int, long",
                "x::a:int",
                "a:int, a:int",
                "a:nonsense",
                "")) {
            ask(
                    "schema " + text,
                    () -> schema(text),
                    () -> schema(text).getField(0),
                    () -> schema(text).getField(0).schema,
                    () -> new ResourceSchema(schema(text)),
                    () -> new ResourceSchema(schema(text)).getFields()[0].calcCastString(),
                    () -> Schema.getPigSchema(new ResourceSchema(schema(text))),
                    () -> schema(text).prettyPrint());
        }
        Schema joined = new Schema(new ArrayList<>(List.of(
                new FieldSchema("x::a", DataType.INTEGER),
                new FieldSchema("x::b", DataType.LONG),
                new FieldSchema("y::b", DataType.FLOAT),
                new FieldSchema("c", DataType.DOUBLE))));
        for (String name : List.of("a", "b", "x::b", "z", "z::c", "z::x::a")) {
            ask(
                    "field " + name,
                    () -> joined.getField(name),
                    () -> joined.getPosition(name),
                    () -> joined.getFieldSubNameMatch(name),
                    () -> joined.getPositionSubName(name));
        }
        ask(
                "building",
                () -> joined.getField(4),
                () -> new TreeSet<>(joined.getAliases()),
                () -> new FieldSchema("t", schema("a:int")),
                () -> new FieldSchema("b", schema("a:int"), DataType.BAG),
                () -> new Schema(new FieldSchema("b", schema("a:int"), DataType.BAG)),
                () -> new FieldSchema("i", schema("a:int"), DataType.INTEGER),
                () -> new FieldSchema(null, DataType.TUPLE),
                () -> new Schema(new FieldSchema(null, DataType.TUPLE)),
                () -> new Schema(new FieldSchema(null, DataType.BAG)),
                () -> new Schema(new FieldSchema("n", DataType.NULL)),
                () -> new Schema(),
                () -> new Schema((Schema) null),
                () -> Schema.generateNestedSchema(DataType.BAG, DataType.INTEGER, DataType.LONG),
                () -> Schema.generateNestedSchema(DataType.TUPLE, DataType.INTEGER),
                () -> new ResourceSchema(new Schema(new FieldSchema("b", schema("a:int"), DataType.BAG))),
                () -> Utils.getSchemaFromBagSchemaString("{a:int}"));
        ask(
                "schema helpers",
                () -> SchemaUtil.newTupleSchema(List.of(DataType.INTEGER)),
                () -> SchemaUtil.newBagSchema(List.of(DataType.INTEGER, DataType.LONG)),
                () -> SchemaUtil.newBagSchema("x", "y", List.of("z"), List.of(DataType.INTEGER)),
                () -> SchemaUtil.newTupleSchema(List.of("z"), List.of(DataType.BAG)),
                () -> Utils.parseConstant("(1,'a',{(2L)})"));
    }

    private void merges() {
        for (String pair : List.of(
                "a:int/a:int",
                "a:int/b:int",
                "a:int/a:long",
                "a:long/a:int",
                "a:int/a:chararray",
                "a/b:int",
                "a:int/a",
                "a:int/a:int,b:int",
                "a:int,b:int/b:long",
                "t:(a:int)/t:(b:long)",
                "t:(a:int)/t:()",
                "b:{x:(a:int)}/b:{y:(a:int)}",
                "m:[int]/m:[]")) {
            String left = pair.substring(0, pair.indexOf('/'));
            String right = pair.substring(pair.indexOf('/') + 1);
            ask(
                    "pair " + pair,
                    () -> schema(left).equals(schema(right)),
                    () -> Schema.equals(schema(left), schema(right), false, true),
                    () -> Schema.equals(schema(left), schema(right), true, false),
                    () -> Schema.castable(schema(left), schema(right)),
                    () -> schema(left).merge(schema(right), false),
                    () -> schema(left).merge(schema(right), true),
                    () -> Schema.mergeSchema(schema(left), schema(right), false, true, true),
                    () -> Schema.mergeSchemaByAlias(schema(left), schema(right)));
        }
    }

    private void functions() {
        for (String text : List.of("a.B", "a.B()", "a.B('x', 'y,z')", "a.B('')", "a.B(x)", "a.B('it\\'s', '(\\t)')")) {
            ask(
                    "spec " + text,
                    () -> new FuncSpec(text),
                    () -> new FuncSpec(text).getClassName(),
                    () -> Arrays.toString(new FuncSpec(text).getCtorArgs()),
                    () -> FuncSpec.getArgStringFromSpec(text));
        }
        ask(
                "exceptions",
                () -> new PigException("m", 1001).toString(),
                () -> new PigException("m").getErrorSource(),
                () -> PigException.determineErrorSource(1001),
                () -> PigException.determineErrorSource(2001),
                () -> PigException.determineErrorSource(3001),
                () -> PigException.determineErrorSource(4001),
                () -> PigException.determineErrorSource(6001),
                () -> PigException.determineErrorSource(1));
        ask(
                "function",
                () -> new Named().getReturnType(),
                () -> new Named().outputSchema(null),
                () -> new Named().name(schema("a:int, b")),
                () -> new Named().name(schema("int")),
                () -> new Named().name(new Schema()),
                () -> new Named().name(null),
                () -> new Named().getArgToFuncMapping(),
                () -> new Named().getSchemaType(),
                () -> new Named().getReporter(),
                () -> new Named().getCacheFiles(),
                () -> new Named().allowCompileTimeCalculation());
    }

    private static final class Named extends EvalFunc<Map<String, Object>> {
        @Override
        public Map<String, Object> exec(Tuple input) {
            return Map.of();
        }

        String name(Schema input) {
            return getSchemaName("f", input).replaceAll("[0-9]+$", "N");
        }
    }

    private void ask(String topic, Callable<?>... questions) {
        answers.add(topic + " = "
                + String.join(
                        " ; ",
                        Arrays.stream(questions).map(ApiQuestions::answer).toList()));
    }

    private static String answer(Callable<?> question) {
        try {
            return String.valueOf(question.call()).replace("\n", "\\n");
        } catch (Exception refusal) {
            return "!" + refusal.getClass().getSimpleName().replace("Exception", "");
        }
    }

    private static String written(Object value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataReaderWriter.writeDatum(new DataOutputStream(bytes), value);
        Object back = DataReaderWriter.readDatum(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        return HexFormat.of().formatHex(bytes.toByteArray()) + " " + DataType.compare(value, back);
    }

    private static Schema schema(String text) throws Exception {
        return Utils.getSchemaFromString(text);
    }

    private static Tuple tuple(Object... fields) {
        return TupleFactory.getInstance().newTuple(Arrays.asList(fields));
    }

    private static DataBag bag(Tuple... rows) {
        return BagFactory.getInstance().newDefaultBag(new ArrayList<>(Arrays.asList(rows)));
    }

    private static String filled(DataBag bag) {
        List.of(30, 1, 200, 1, 17).forEach(number -> bag.add(tuple(number)));
        return bag.size() + " " + bag;
    }
}
