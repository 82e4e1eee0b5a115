package trotter.language.macro;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import trotter.language.parameter.Parameters;
import trotter.language.parser.Syntax;
import trotter.language.source.Diagnostic;
import trotter.language.source.DiagnosticRenderer;
import trotter.language.source.Source;
import trotter.language.syntax.Statement;

class ScriptReaderTest {
    private final Map<String, String> files = new HashMap<>();
    private final List<String> commands = new ArrayList<>();
    private final Parameters none = new Parameters(command -> {
        commands.add(command);
        return " output\n";
    });
    private final ScriptReader reader =
            new ScriptReader(none, (path, searchPath, registered) -> new Source(path, files.get(path)));

    private Script read(String text) {
        return reader.read(new Source("test.pig", text));
    }

    private List<Diagnostic> errors(String text) {
        return read(text).statements().stream()
                .filter(Statement.Invalid.class::isInstance)
                .map(statement -> ((Statement.Invalid) statement).diagnostic())
                .toList();
    }

    @Test
    void substitutesOutsideComments() {
        assertThat(read("%declare v 'x';\nsh echo '\\$v -- $v' ${v}y $$v $0 a/*/$v -- $no\n/* $no */")
                        .substituted())
                .isEqualTo("\nsh echo '$v -- x' xy $x $0 a/*/x -- $no\n/* $no */");
    }

    @Test
    void runsOnlyTheBackticksThatCount() {
        assertThat(read("%default a `one`\n%default a `two`\n%declare b `three $a`\nsh $b")
                        .substituted())
                .endsWith("sh output");
        assertThat(commands).containsExactly("one", "three output");
    }

    @Test
    void commandLineValuesKeepAllTheirText() {
        Parameters given = none.with(
                List.of("a=two words", "b=x=y", "c='p','q'", "d=<$e>", "f="),
                List.of(new Source("file", "\uFEFF# note\r\n\r\ne = '#1' # note\r\na = 0")));
        assertThat(Stream.of("a", "b", "c", "d", "f").map(given::value))
                .containsExactly("two words", "x=y", "'p','q'", "<#1>", "");
    }

    @Test
    void spansPointIntoTheUsersText() {
        List<Diagnostic> errors = errors(
                "\uFEFF%declare long 'x + x + x'\r\n%declare bad 'x = 1'\r\nb = FILTER a BY $long <> 1;\r\nc = FILTER a BY $bad;");
        assertThat(errors.stream()
                        .map(error -> error.span() + " " + error.span().text()))
                .containsExactly("test.pig:3:23 <>", "test.pig:4:17 $bad");
    }

    @Test
    void undefinedParametersStopEverything() {
        assertThat(read("%default day 1\nDUMP a;\nsh $dya $dya $other").statements())
                .hasSize(2)
                .allMatch(
                        statement -> ((Statement.Invalid) statement).kind() == Statement.ErrorKind.UNDEFINED_PARAMETER);
    }

    @Test
    void renamesInnerAliasesForEachCall() {
        assertThat(read("""
%declare tag early
x = m(p, 'a');
DEFINE m(rel, s) RETURNS out { t = GROUP $rel ALL; $out = FOREACH t GENERATE t::f, b.t, '$s $tag'; };
%declare tag late
y = m(x, 2);
""").expanded()).isEqualTo("""
macro_m_t_0 = GROUP p ALL;
x = FOREACH macro_m_t_0 GENERATE macro_m_t_0::f, b.t, 'a early';
macro_m_t_1 = GROUP x ALL;
y = FOREACH macro_m_t_1 GENERATE macro_m_t_1::f, b.t, '2 late';
""");
    }

    @Test
    void importsOnceAndRemembersAcrossInputs() {
        files.put("lib", "IMPORT 'lib';\n%default n 5\nDEFINE top(r) RETURNS o { $o = LIMIT $r $n; }");
        assertThat(read("IMPORT 'lib'; IMPORT 'lib';").statements()).isEmpty();
        assertThat(read("b = top(a);").expanded()).isEqualTo("b = LIMIT a 5;\n");
    }

    @Test
    void anErrorInABodyShowsTheCall() {
        Diagnostic error = errors("DEFINE m() RETURNS o {\n  $o = DISTINCT staff;\n}\nr = m();")
                .get(0);
        assertThat(error.span().text()).isEqualTo("staff");
        assertThat(error.span().call().text()).isEqualTo("r = m()");
    }

    @Test
    void refusesWrongCalls() {
        assertThat(errors("""
DEFINE loop(r) RETURNS o { $o = loop($r); }
DEFINE idle() RETURNS o { t = LOAD 'f'; }
a = loop(p);
b = loop();
c = idle();
d = lopo(p);
DEFINE idle() RETURNS void { }
""").stream().map(Diagnostic::message))
                .containsExactly(
                        "macro 'loop' calls itself, so its expansion would never end",
                        "macro 'loop' takes 1 argument, but the call has 0",
                        "macro 'idle' never assigns its result 'o'",
                        "no macro 'lopo'",
                        "macro 'idle' is defined twice");
    }

    @Test
    void refusesRunaways() {
        StringBuilder macros = new StringBuilder("DEFINE m0() RETURNS void { }\n");
        for (int i = 1; i < 50; i++) {
            macros.append("DEFINE m%d() RETURNS void { m%d(); m%2$d(); }\n".formatted(i, i - 1));
        }
        assertThat(errors(macros + "m49();"))
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("16 MB");
        assertThat(errors("%declare a x\n" + "%declare a $a$a\n".repeat(50)))
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("16 MB");
    }

    @Test
    void anyDamageGivesErrorsThatCanBeShown() {
        String script = """
%declare n '5'
%default c `echo $n`
DEFINE m(r, k) RETURNS o { t = FILTER $r BY x > $k; $o = DISTINCT t; };
DEFINE c `cat` INPUT(stdin USING P(',')) SHIP('f') STDERR('d' LIMIT 3);
a = LOAD 'f' USING P('\\t') AS (x:int, b:{t:(y, z:map[long])}); -- note
g = COGROUP a BY (x, $1) INNER, (LIMIT a ${n}) ALL PARALLEL 2; /* note */
r = FOREACH g { s = ORDER a BY x DESC; GENERATE FLATTEN(s.(x, b)) AS (p, q), (int) m#'k', $0 ..; }
SPLIT r INTO u IF (CASE x WHEN 1.5e3 THEN ['k'#{(1L)}] END IS NULL ? 1 : 2) IN (1), v OTHERWISE;
w = m(u, 'é😀');
exec -param a = 'b' s.pig
describe r::s; set k 'v'; register u.py using jython as my; explain -out o w
""";
        Random random = new Random(1);
        DiagnosticRenderer renderer = new DiagnosticRenderer(false);
        for (int round = 0; round < 2000; round++) {
            StringBuilder damaged = new StringBuilder(script);
            for (int edit = random.nextInt(4); edit >= 0; edit--) {
                int at = random.nextInt(damaged.length());
                int from = random.nextInt(script.length() - 8);
                damaged.replace(at, at + random.nextInt(6), script.substring(from, from + random.nextInt(8)));
            }
            String text = round % 3 == 0 ? damaged.substring(0, random.nextInt(damaged.length())) : damaged.toString();
            Syntax.isComplete(text);
            for (Statement statement : new ScriptReader(none, null)
                    .read(new Source("test.pig", text))
                    .statements()) {
                assertThat(statement.span().end())
                        .as(text)
                        .isBetween(statement.span().start(), text.length());
                if (statement instanceof Statement.Invalid error) {
                    assertThat(renderer.render(error.diagnostic())).as(text).contains("test.pig:", "^");
                }
            }
        }
    }
}
