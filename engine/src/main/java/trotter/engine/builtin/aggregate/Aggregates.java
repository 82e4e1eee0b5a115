package trotter.engine.builtin.aggregate;

import static trotter.generator.Form.Reads.FIRST_FIELD;
import static trotter.generator.Form.Reads.NO_FIELD;

import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.Accumulator;
import trotter.engine.vector.NumberVector;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.type.Kind;

/** The functions that fold a bag's first field. */
final class Aggregates {
    private Aggregates() {}

    @Builtin(
            name = "COUNT",
            forms = @Form(takes = "bag rows", returns = "long", reads = FIRST_FIELD),
            doc = "How many rows have a first field that is not null.",
            example = "COUNT({(1), (null), (3)})",
            gives = "2")
    static Accumulator count() {
        return new RowCounts(true);
    }

    @Builtin(
            name = "COUNT_STAR",
            forms = @Form(takes = "bag rows", returns = "long", reads = NO_FIELD),
            doc = "How many rows a bag has.",
            example = "COUNT_STAR({(1), (null), (3)})",
            gives = "3")
    static Accumulator countAll() {
        return new RowCounts(false);
    }

    @Builtin(
            name = "SUM",
            forms = {
                @Form(takes = "{(int)} values", returns = "long", also = "IntSum", reads = FIRST_FIELD),
                @Form(takes = "{(long)} values", returns = "long", also = "LongSum", reads = FIRST_FIELD),
                @Form(takes = "{(float)} values", returns = "double", also = "FloatSum", reads = FIRST_FIELD),
                @Form(takes = "{(double)} values", returns = "double", also = "DoubleSum", reads = FIRST_FIELD),
                @Form(
                        takes = "{(biginteger)} values",
                        returns = "biginteger",
                        also = "BigIntegerSum",
                        reads = FIRST_FIELD),
                @Form(
                        takes = "{(bigdecimal)} values",
                        returns = "bigdecimal",
                        also = "BigDecimalSum",
                        reads = FIRST_FIELD),
                @Form(takes = "{(bytearray)} values", returns = "double", mayFail = true, reads = FIRST_FIELD)
            },
            doc =
                    "The total of the values that are not null, or null if there are none. A total of longs that overflows stops the job. Untyped values are read as doubles, and other text stops the job.",
            example = "SUM({(1), (2), (4)})",
            gives = "7")
    static Accumulator sum(CallSite site, Kind kind) {
        return totals(site, kind, false);
    }

    @Builtin(
            name = "AVG",
            forms = {
                @Form(takes = "{(int)} values", returns = "double", also = "IntAvg", reads = FIRST_FIELD),
                @Form(takes = "{(long)} values", returns = "double", also = "LongAvg", reads = FIRST_FIELD),
                @Form(takes = "{(float)} values", returns = "double", also = "FloatAvg", reads = FIRST_FIELD),
                @Form(takes = "{(double)} values", returns = "double", also = "DoubleAvg", reads = FIRST_FIELD),
                @Form(
                        takes = "{(biginteger)} values",
                        returns = "bigdecimal",
                        also = "BigIntegerAvg",
                        reads = FIRST_FIELD),
                @Form(
                        takes = "{(bigdecimal)} values",
                        returns = "bigdecimal",
                        also = "BigDecimalAvg",
                        reads = FIRST_FIELD),
                @Form(takes = "{(bytearray)} values", returns = "double", mayFail = true, reads = FIRST_FIELD)
            },
            doc =
                    "The mean of the values that are not null, or null if there are none. The mean of big numbers has up to 34 digits. Untyped values are read as doubles, and other text is left out with a warning.",
            example = "AVG({(1), (2)})",
            gives = "1.5")
    static Accumulator average(CallSite site, Kind kind) {
        return totals(site, kind, true);
    }

    @Builtin(
            name = "MIN",
            forms = {
                @Form(takes = "{(int)} values", returns = "int", also = "IntMin", reads = FIRST_FIELD),
                @Form(takes = "{(long)} values", returns = "long", also = "LongMin", reads = FIRST_FIELD),
                @Form(takes = "{(float)} values", returns = "float", also = "FloatMin", reads = FIRST_FIELD),
                @Form(takes = "{(double)} values", returns = "double", also = "DoubleMin", reads = FIRST_FIELD),
                @Form(
                        takes = "{(biginteger)} values",
                        returns = "biginteger",
                        also = "BigIntegerMin",
                        reads = FIRST_FIELD),
                @Form(
                        takes = "{(bigdecimal)} values",
                        returns = "bigdecimal",
                        also = "BigDecimalMin",
                        reads = FIRST_FIELD),
                @Form(takes = "{(chararray)} values", returns = "chararray", also = "StringMin", reads = FIRST_FIELD),
                @Form(takes = "{(datetime)} values", returns = "datetime", also = "DateTimeMin", reads = FIRST_FIELD),
                @Form(takes = "{(bytearray)} values", returns = "double", mayFail = true, reads = FIRST_FIELD)
            },
            doc =
                    "The least value that is not null, or null if there is none. NaN wins over any number. Untyped values are read as doubles.",
            example = "MIN({('pear'), ('fig')})",
            gives = "fig")
    static Accumulator least(CallSite site) {
        return extremes(site, false);
    }

    @Builtin(
            name = "MAX",
            forms = {
                @Form(takes = "{(int)} values", returns = "int", also = "IntMax", reads = FIRST_FIELD),
                @Form(takes = "{(long)} values", returns = "long", also = "LongMax", reads = FIRST_FIELD),
                @Form(takes = "{(float)} values", returns = "float", also = "FloatMax", reads = FIRST_FIELD),
                @Form(takes = "{(double)} values", returns = "double", also = "DoubleMax", reads = FIRST_FIELD),
                @Form(
                        takes = "{(biginteger)} values",
                        returns = "biginteger",
                        also = "BigIntegerMax",
                        reads = FIRST_FIELD),
                @Form(
                        takes = "{(bigdecimal)} values",
                        returns = "bigdecimal",
                        also = "BigDecimalMax",
                        reads = FIRST_FIELD),
                @Form(takes = "{(chararray)} values", returns = "chararray", also = "StringMax", reads = FIRST_FIELD),
                @Form(takes = "{(datetime)} values", returns = "datetime", also = "DateTimeMax", reads = FIRST_FIELD),
                @Form(takes = "{(bytearray)} values", returns = "double", mayFail = true, reads = FIRST_FIELD)
            },
            doc =
                    "The greatest value that is not null, or null if there is none. NaN wins over any number. Untyped values are read as doubles.",
            example = "MAX({(3), (12)})",
            gives = "12")
    static Accumulator greatest(CallSite site) {
        return extremes(site, true);
    }

    private static Accumulator totals(CallSite site, Kind kind, boolean average) {
        return kind == Kind.BIGINTEGER || kind == Kind.BIGDECIMAL
                ? new BigTotals(site, kind, average)
                : new NumberTotals(site, kind, average);
    }

    private static Accumulator extremes(CallSite site, boolean greatest) {
        if (NumberVector.holds(site.resultKind())) {
            return new NumberExtremes(site, site.resultKind(), greatest);
        }
        return site.resultKind() == Kind.CHARARRAY
                ? new TextExtremes(site, greatest)
                : new BoxedExtremes(site, greatest);
    }
}
