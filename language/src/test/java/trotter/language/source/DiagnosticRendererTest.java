package trotter.language.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DiagnosticRendererTest {
    private final DiagnosticRenderer plain = new DiagnosticRenderer(false);

    private static Span find(Source source, String text, Span call) {
        int start = source.text().indexOf(text);
        return new Span(source, start, start + text.length(), call);
    }

    @Test
    void showsTheLineTheCallAndTheNotes() {
        Source source = new Source("report.pig", "r = m(people);\r\nadults = FILTER people BY agee >= 18;\r\n");
        Diagnostic diagnostic = Diagnostic.error(
                        "no field 'agee'", find(source, "agee", find(source, "m(people)", null)))
                .withLabel("did you mean 'age'?")
                .withNote("people: {age: int}");
        assertThat(plain.render(diagnostic)).isEqualTo("""
error: no field 'agee'
  --> report.pig:2:27
   |
 2 | adults = FILTER people BY agee >= 18;
   |                           ^^^^ did you mean 'age'?
  --> report.pig:1:5
   |
 1 | r = m(people);
   |     ^^^^^^^^^ in this macro call
   = people: {age: int}
""");
    }

    @Test
    void alignsUnderTabsWideTextAndControlCharacters() {
        Span span = find(new Source("s", "\t日本\u001b x"), "x", null);
        assertThat(plain.render(Diagnostic.warning("odd", span)))
                .contains(" 1 |     日本\\u001b x\n   | " + " ".repeat(15) + "^\n");
    }

    @Test
    void clipsLongLinesAroundTheSpan() {
        Span span = find(new Source("s", "a".repeat(5000) + "here" + "b".repeat(5000)), "here", null);
        assertThat(plain.render(Diagnostic.error("odd", span)))
                .contains("| ...aaa", "aahereb", "bbb...\n")
                .hasSizeLessThan(350);
    }

    @Test
    void coloursOnlyWhenAsked() {
        Diagnostic diagnostic = Diagnostic.error("odd", null).withLabel("try this");
        assertThat(plain.render(diagnostic)).isEqualTo("error: odd\n   = try this\n");
        assertThat(new DiagnosticRenderer(true).render(diagnostic)).startsWith("\u001b[1;31merror");
    }
}
