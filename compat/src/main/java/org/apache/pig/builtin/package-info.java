/** The built-in functions, loaders and storers as Java classes. Each is a thin adapter over the engine's own. */
@Adapters(
        functions = {
            "BigDecimal: BigDecimalAbs",
            "BigInteger: BigIntegerAbs",
            "Boolean: ENDSWITH STARTSWITH",
            "DataBag: CubeDimensions/01 DIFF KEYSET REGEX_SEARCH RollupDimensions/01 STRSPLITTOBAG SUBTRACT",
            "DataBag: COR/0n COV/0n TOBAG TOKENIZE VALUELIST VALUESET",
            "DataByteArray: CONCAT",
            "DateTime: AddDuration CurrentTime SubtractDuration ToDate2ARGS ToDate3ARGS ToDateISO",
            "Double: ABS ACOS ASIN ATAN CBRT CEIL COS COSH DoubleAbs DoubleRoundTo EXP FLOOR LOG LOG10 RANDOM/01",
            "Double: InvokeForDouble/123 ROUND_TO SIN SINH SQRT TAN TANH",
            "Float: FloatAbs FloatRoundTo InvokeForFloat/123",
            "Integer: ARITY FloatRound GetDay GetHour GetMilliSecond GetMinute GetMonth GetSecond GetWeek GetWeekYear",
            "Integer: GetYear INDEXOF IntAbs InvokeForInt/123 LAST_INDEX_OF",
            "Long: BagSize ConstantSize DaysBetween DoubleRound HoursBetween LongAbs MapSize MilliSecondsBetween",
            "Long: MinutesBetween MonthsBetween ROUND SIZE SecondsBetween StringSize ToMilliSeconds ToUnixTime",
            "Long: InvokeForLong/123 TupleSize WeeksBetween YearsBetween",
            "Map<String,Object>: INVERSEMAP TOMAP",
            "Object: InvokerGenerator/3",
            "String: BagToString LCFIRST LOWER LTRIM REGEX_EXTRACT/01 REPLACE RTRIM SPRINTF SUBSTRING StringConcat",
            "String: InvokeForString/123 TRIM ToString UCFIRST UPPER UniqueID",
            "Tuple: BagToTuple PluckTuple/12 REGEX_EXTRACT_ALL/01 STRSPLIT TOTUPLE"
        },
        filters = "EqualsIgnoreCase IsEmpty",
        aggregates = {
            "BigDecimal: BigDecimalAvg/BigDecimalSum BigDecimalMax BigDecimalMin BigDecimalSum",
            "BigDecimal: BigIntegerAvg/BigIntegerSum",
            "BigInteger: BigIntegerMax BigIntegerMin BigIntegerSum",
            "DateTime: DateTimeMax DateTimeMin",
            "Double: AVG/DoubleSum DoubleAvg/DoubleSum DoubleMax DoubleMin DoubleSum FloatAvg/DoubleSum",
            "Double: FloatSum/DoubleSum IntAvg/LongSum LongAvg/LongSum MAX/DoubleMax MIN/DoubleMin SUM/DoubleSum",
            "Float: FloatMax FloatMin",
            "Integer: IntMax IntMin",
            "Long: COUNT/LongSum COUNT_STAR/LongSum IntSum/LongSum LongMax LongMin LongSum",
            "String: StringMax StringMin"
        })
package org.apache.pig.builtin;

import trotter.generator.Adapters;
