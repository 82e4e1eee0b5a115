package trotter.language.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.language.catalog.Binding;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.expression.Cast;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.InList;
import trotter.language.expression.Or;
import trotter.language.macro.ScriptReader;
import trotter.language.parameter.Parameters;
import trotter.language.parameter.Placeholders;
import trotter.language.plan.Filter;
import trotter.language.plan.Limit;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;
import trotter.language.setting.Restrictions;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.syntax.Statement;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.Schema;

class AnalyserTest {
    private static final String PEOPLE = "p = LOAD 'p' AS (id:int, name:chararray, age:long, raw);";

    private final Analyser analyser = new Analyser(new FakeCatalog(), () -> Restrictions.NONE, new Placeholders());

    @Test
    void anErrorWaitsUntilSomethingReadsItsRelation() {
        script(PEOPLE + "bad = FILTER p BY agee > 1; good = LIMIT p 1;");
        assertThat(dump("good").input()).isInstanceOf(Limit.class);
        assertThat(analyser.takeUnreported()).singleElement().satisfies(error -> {
            assertThat(error.span().text()).isEqualTo("agee");
            assertThat(error.label()).isEqualTo("did you mean 'age'?");
        });
        assertThat(analyser.takeUnreported()).isEmpty();
    }

    @Test
    void oneRunFindsEveryErrorAndNoneThatFollowsFromAnother() {
        script(PEOPLE + "a = FILTER p BY agee > 1; b = FOREACH a GENERATE nme, idd; c = FILTER b BY what > 1;");
        assertThat(errors("c")).extracting(error -> error.span().text()).containsExactly("agee", "nme", "idd");
        assertThat(analyser.takeUnreported()).isEmpty();
    }

    @Test
    void anErrorBehindAScalarOrOneBranchOfASplitStaysThere() {
        script(PEOPLE + "SPLIT p INTO bad IF nope > 1, good IF id > 1; r = FOREACH good GENERATE bad.id;");
        assertThat(dump("good").input()).isInstanceOf(Filter.class);
        assertThat(errors("r")).extracting(error -> error.span().text()).containsExactly("nope");
    }

    @Test
    void anUndefinedAliasFailsAtOnce() {
        assertThat(script(PEOPLE + "a = LIMIT P 1; b = LIMIT a 1;"))
                .extracting(Diagnostic::label)
                .containsExactly("did you mean 'p'?");
    }

    @Test
    void aFailedStatementAtThePromptChangesNothing() {
        script(PEOPLE);
        assertThatThrownBy(() ->
                        analyser.define(parse("p = FOREACH p GENERATE nope;").get(0)))
                .isInstanceOf(ScriptException.class);
        assertThat(dump("p").input()).isInstanceOf(Load.class);
        assertThat(analyser.aliases()).containsOnlyKeys("p");
    }

    @Test
    void aRelationIsOneScalarHoweverOftenItIsRead() {
        script(PEOPLE + "one = LIMIT p 1; same = one; r = FOREACH p GENERATE one.id, same.age, one.id + 1;");
        assertThat(analyser.query(List.of(dump("r"))).sinks())
                .extracting(Sink::action)
                .containsExactly(new Sink.Scalar(), new Sink.Dump());
    }

    @Test
    void onlyCastsThatChangeSomethingAreInserted() {
        script(PEOPLE + "r = FOREACH p GENERATE (int)id, age + 1, (id, name) AS t:(a:int, b), raw AS y:bytearray;");
        assertThat(dump("r").input().expressions()).noneMatch(field -> Expressions.any(field, Cast.class::isInstance));
    }

    @Test
    void constantsOfOneKindMakeAList() {
        script(PEOPLE + "a = FILTER p BY age IN (1, 2L, null); b = FILTER p BY raw IN (1, 'x');");
        assertThat(((InList) dump("a").input().expressions().get(0)).values())
                .extracting(Constant::value)
                .containsExactly(1L, 2L, null);
        assertThat(dump("b").input().expressions().get(0)).isInstanceOf(Or.class);
    }

    @Test
    void theUsesOfANestedAliasShareOneExpression() {
        script(PEOPLE + "r = FOREACH (GROUP p ALL) { d = DISTINCT p; GENERATE d, d AS again; };");
        List<Expression> fields = dump("r").input().expressions();
        assertThat(fields.get(0)).isSameAs(fields.get(1));
    }

    @Test
    void bytesKeepTheirLoadersCaster() {
        script(PEOPLE + """
                b = LOAD 'b' USING Sealed;
                g = COGROUP p BY raw, b BY $0;
                f = FOREACH g GENERATE FLATTEN(b);
                m = FOREACH f GENERATE (map[])$0 AS m, $1 AS t:(x, y);
                r = FOREACH m GENERATE m#'k', t.y;
                """);
        assertThat(analyser.aliases().get("r").fields())
                .extracting(Field::type)
                .containsExactly(new ByteArrayType(FakeCatalog.SEALED), new ByteArrayType(FakeCatalog.SEALED));
    }

    @Test
    void aLongScriptOfWideRowsIsAnalysed() {
        StringBuilder text = new StringBuilder(IntStream.range(0, 1000)
                .mapToObj(i -> "c" + i + ":int")
                .collect(Collectors.joining(",", "a = LOAD 'a' AS (", ");\n")));
        text.append("a = FILTER a BY c999 > 1;\n".repeat(10_000));
        assertThat(script(text.toString())).isEmpty();
        assertThat(dump("a").input().schema().size()).isEqualTo(1000);
    }

    private List<Diagnostic> script(String text) {
        return parse(text).stream()
                .flatMap(statement -> analyser.defineInScript(statement).stream())
                .toList();
    }

    private Sink dump(String alias) {
        Statement.Dump dump = (Statement.Dump) parse("DUMP " + alias + ";").get(0);
        return analyser.dump(dump.relation(), dump.span());
    }

    private List<Diagnostic> errors(String alias) {
        return assertThrows(ScriptException.class, () -> dump(alias)).diagnostics();
    }

    private static List<Statement> parse(String text) {
        return new ScriptReader(new Parameters(command -> ""), (path, search, registered) -> new Source(path, ""))
                .read(new Source("script.pig", text))
                .statements();
    }

    private static final class FakeCatalog implements Catalog {
        static final Caster SEALED = new Caster.Limited(Set.of(), "name a caster");

        @Override
        public Binding function(FunctionSpec spec, Schema arguments) {
            return Binding.countRows(arguments.typeAt(0));
        }

        @Override
        public Input load(FunctionSpec loader, String location, Schema declared) {
            return new Input(
                    new Location(location, "/"),
                    loader.name().equals("Sealed") ? Schema.unknown(SEALED) : declared,
                    false);
        }

        @Override
        public Output store(FunctionSpec storer, String location, Schema schema, List<Integer> partitionBy) {
            return new Output(new Location(location, "/"), List.of());
        }
    }
}
