package trotter.language.parser;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import trotter.language.source.Diagnostic;
import trotter.language.source.MappedText;
import trotter.language.source.Source;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;
import trotter.language.value.Tuple;

class ParserTest {
    private static List<Statement> parse(String script) {
        return new Parser(new MappedText(new Source("test.pig", script)), new AliasRenaming())
                .parse().stream().map(parsed -> (Statement) parsed.item()).toList();
    }

    private static Operation operation(String text) {
        return ((Statement.Assignment) parse("r = " + text + ";").get(0)).operation();
    }

    private static Term term(String text) {
        return ((Operation.Foreach) operation("FOREACH a GENERATE " + text))
                .items()
                .get(0)
                .term();
    }

    /** A tree without its spans and component names. */
    private static String shape(Object node) {
        return node.toString().replaceAll("(, )?span=test\\.pig:\\d+:\\d+", "").replaceAll("\\w+=", "");
    }

    private static Diagnostic error(String script) {
        return ((Statement.Invalid) parse(script).get(0)).diagnostic();
    }

    private static Stream<DynamicTest> table(String rows, Consumer<String[]> check) {
        return rows.lines().map(row -> DynamicTest.dynamicTest(row, () -> check.accept(row.split(" +~ "))));
    }

    @TestFactory
    Stream<DynamicTest> readsExpressions() {
        return table("""
a - b - 2 * c ~ Calculation[SUBTRACT, Calculation[SUBTRACT, Named[a], Named[b]], Calculation[MULTIPLY, Literal[2], Named[c]]]
NOT a eq 1 OR b AND c ~ Disjunction[[Inversion[Compare[EQUAL, Named[a], Literal[1]]], Conjunction[[Named[b], Named[c]]]]]
(int) -t.$1#'k' ~ Conversion[int, Negation[Lookup[Dereference[Named[t], [Position[1]]], k]]]
((int, long)) x ~ Conversion[(int,long), Named[x]]
((int) x) ~ Conversion[int, Named[x]]
([]) x ~ Conversion[map[], Named[x]]
(5) ~ Literal[[5]]
((-5)) ~ Literal[-5]
(*) ~ TupleOf[[Star[]]]
$0..$2 ~ Range[Position[0], Position[2]]
x .. AS (y) ~ Range[Named[x], null]
my.datetime.In$Out(GROUP) ~ Invocation[Name[my.datetime.In$Out], [Named[GROUP]]]
b.(a::x, end) ~ Dereference[Named[b], [Named[a::x], Named[end]]]
['k', x] ~ MapOf[[Literal[k], Named[x]]]
CASE x WHEN 1 THEN (y) END ~ Case[Named[x], [When[Literal[1], Named[y]]], null]
""", row -> assertThat(shape(term(row[0]))).isEqualTo(row[1]));
    }

    @Test
    void parenthesesAfterByListKeys() {
        Map.of("(x, y)", 2, "(1, 2)", 2, "((x, y))", 1, "(x + 1) * 2", 1, "(int) x", 1)
                .forEach((keys, count) -> assertThat(((Operation.Group) operation("GROUP a BY " + keys))
                                .inputs()
                                .get(0)
                                .keys())
                        .as(keys)
                        .hasSize(count));
    }

    @Test
    void numbersHaveTheTypeOfTheirSuffix() {
        assertThat(((Tuple) Syntax.constant("(007, -2147483648, 5l, .5, 1e2F, 7bi, 1.50BD)")).fields())
                .containsExactly(7, Integer.MIN_VALUE, 5L, 0.5, 100f, BigInteger.valueOf(7), new BigDecimal("1.50"));
    }

    @Test
    void readsSchemas() {
        assertThat(Syntax.schema("int, x, b:{t:(long, long)}, output:[], int"))
                .hasToString("{val_0: int,x: bytearray,b: {t: (val_0: long,val_1: long)},output: map[],val_1: int}");
    }

    @TestFactory
    Stream<DynamicTest> readsStatements() {
        return table("""
fs -rm in/*.tmp a--b -- note ~ Command[FS, [Name[-rm], Name[in/*.tmp], Name[a--b]]]
sh echo 'a; b' ~ Command[SH, [Name[echo], Name['a; b']]]
SET job.name 'a b'; ~ SetProperty[Name[job.name], Name[a b]]
\\de r::inner ~ Describe[Reference[r], Name[inner]]
REGISTER 'u.py' USING jython AS my; ~ Register[Name[u.py], Name[jython], Name[my]]
explain -dot -out 'o' r ~ Explain[Reference[r], InspectOptions[null, Name[o], false, DOT, ScriptArguments[[], []]]]
exec -param_file f s.pig ~ RunScript[true, Name[s.pig], ScriptArguments[[], [Name[f]]]]
b = rank; ~ Assignment[Name[b], Reference[rank]]
=> CROSS @ PARALLEL 2; ~ Assignment[null, Parallel[Cross[[Previous[]], null], 2]]
""", row -> assertThat(shape(parse(row[0]))).isEqualTo("[" + row[1] + "]"));
    }

    @Test
    void aConstructorArgumentMaySpanLines() {
        assertThat(((Operation.Load) operation("LOAD 'f' USING Loader('a,\nb')"))
                        .using()
                        .arguments())
                .containsExactly("a,\nb");
    }

    /** Each row is a script, the text that is marked, and a part of the message. */
    @TestFactory
    Stream<DynamicTest> namesTheFix() {
        return table(
                """
b = FILTER a BY x = 1; ~ = ~ write ==
b = FILTER a BY x <> 1; ~ <> ~ write !=
b = FILTER a BY x > 1 && y; ~ && ~ write AND
b = FILTER a BY x NOT IN (1); ~ NOT ~ NOT goes first
b = FILTER a BY x LIKE 'a%'; ~ LIKE ~ MATCHES
b = FILTER a WHERE x > 1; ~ WHERE ~ FILTER a BY
b = FILTER a BY x == "y"; ~ "y" ~ write 'y'
b = FILTER a BY x < 3000000000; ~ 3000000000 ~ 3000000000L
b = FILTER a BY x MATCHES 'a\\d'; ~ \\d ~ write \\\\d
b = FILTER a BY (x > 1; ~ ; ~ still open
b = FILTER a BY x > 1); ~ ) ~ closes nothing
b = SELECT x FROM a; ~ SELECT ~ FOREACH a GENERATE
b = FLITER a BY x; ~ FLITER ~ did you mean 'FILTER'
b = GROUP BY x; ~ BY ~ missing the relation
b = GROUP a BY x, y; ~ y ~ BY (x, y)
b = FOREACH a GENERAT x; ~ GENERAT ~ did you mean 'GENERATE'
b = FOREACH a GENERATE x,; ~ , ~ remove this comma
b = FOREACH a GENERATE (string) x; ~ string ~ chararray
b = FOREACH a GENERATE x > 1 ? 1 : 0; ~ ? ~ in parentheses
b = FOREACH a { g = GROUP c BY x; GENERATE g; } ~ GROUP ~ inside a FOREACH block
j = JOIN a BY x LEFTOUTER, b BY x; ~ LEFTOUTER ~ LEFT OUTER
j = JOIN a BY x, b BY x LEFT; ~ LEFT ~ after the first input
a = LOAD data/a.tsv; ~ data/a.tsv ~ write 'data/a.tsv'
a = LOAD ‘f’; ~ ‘ ~ plain single quote
a = LOAD 'f' AS (x int); ~ int ~ write x:int
a = LOAD 'f' AS (x) USING F; ~ USING ~ before AS
a LOAD 'f'; ~ a ~ missing '='
output = LOAD 'f'; ~ output ~ reserved
desribe a; ~ desribe ~ did you mean 'describe'
cp a ~ cp a ~ cp FROM TO
""",
                row -> {
                    Diagnostic error = error(row[0]);
                    assertThat(error.span().text()).isEqualTo(row[1]);
                    assertThat(error.message() + error.label() + error.notes()).contains(row[2]);
                });
    }

    @Test
    void goesOnAfterEachError() {
        List<Statement> statements = parse("""
a = FILTER x BY y > 1
b = FOREACH a { c = ; d = 1; GENERATE c; }
STORE b INTO 'out;
DUMP b
desribe b
e = LIMIT b
""");
        assertThat(statements.stream()
                        .map(statement -> statement instanceof Statement.Invalid error
                                ? error.kind() + " " + error.aliases()
                                : "fine"))
                .containsExactly(
                        "INVALID [a]", "INVALID [b]", "INVALID []", "fine", "UNKNOWN_COMMAND []", "UNTERMINATED [e]");
    }

    @Test
    void knowsWhenAPromptMustWait() {
        assertThat(List.of(
                        "",
                        "dump a",
                        "a = LOAD 'f';",
                        "desribe a",
                        "a = LOAD 'f",
                        "%declare x 1",
                        "b = FOREACH a { GENERATE x; }"))
                .allMatch(Syntax::isComplete);
        assertThat(List.of(
                        "a = LOAD 'f'",
                        "b = FOREACH a { c = x;",
                        "b = FILTER $a BY",
                        "DEFINE m() RETURNS void { a = b;",
                        "/* note"))
                .noneMatch(Syntax::isComplete);
    }

    @Test
    void longListsStayFlat() {
        assertThat(((Term.Disjunction) term("x + 1 == 1" + " OR x + 1 == 2".repeat(20_000))).operands())
                .hasSize(20_001);
        assertThat(((Term.In) term("x IN (1" + ", 2".repeat(10_000) + ")")).candidates())
                .hasSize(10_001);
        assertThat(parse("b = FILTER a BY x > 1;".repeat(10_000))).hasSize(10_000);
    }

    @Test
    void nestingStopsAtTheLimit() throws Exception {
        FutureTask<Void> check = new FutureTask<>(
                () -> {
                    assertThat(shape(term("(".repeat(1000) + "x" + ")".repeat(1000))))
                            .isEqualTo("Named[x]");
                    for (String opener : List.of("(", "NOT ", "- ", "f(", "(int)", "{")) {
                        assertThat(error("b = FILTER a BY " + opener.repeat(5000) + "x;")
                                        .message())
                                .contains("1,000");
                    }
                },
                null);
        new Thread(null, check, "deep", 256 << 20).start();
        check.get();
    }
}
