package trotter.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;
import trotter.lint.Finding;
import trotter.lint.ScriptReport;

/** The report of {@code pig -check -json}. docs/switching.md describes it, and programs depend on that. */
final class CheckJson {
    /** It changes only if a member goes or changes its meaning. */
    private static final int VERSION = 1;

    private CheckJson() {}

    static String of(List<ScriptReport> reports) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeNumberField("version", VERSION);
            json.writeArrayFieldStart("scripts");
            for (ScriptReport report : reports) {
                write(report, json);
            }
            json.writeEndArray();
            json.writeObjectFieldStart("totals");
            for (ScriptReport.Status status : ScriptReport.Status.values()) {
                json.writeNumberField(
                        CheckCommand.word(status),
                        reports.stream()
                                .filter(report -> report.status() == status)
                                .count());
            }
            json.writeEndObject();
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text + "\n";
    }

    private static void write(ScriptReport report, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("file", report.name());
        json.writeStringField("status", CheckCommand.word(report.status()));
        json.writeBooleanField("complete", report.isComplete());
        write("parameters", report.parameters(), json);
        json.writeArrayFieldStart("findings");
        for (Finding finding : report.findings()) {
            json.writeStartObject();
            json.writeStringField("kind", CheckCommand.word(finding.kind()));
            json.writeStringField("message", finding.diagnostic().message());
            write("advice", finding.diagnostic().details(), json);
            Span span = finding.diagnostic().span();
            write("place", span, json);
            write("call", span == null || span.call() == null ? null : span.outermost(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void write(String member, List<String> texts, JsonGenerator json) throws IOException {
        json.writeFieldName(member);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    private static void write(String member, @Nullable Span span, JsonGenerator json) throws IOException {
        if (span == null) {
            json.writeNullField(member);
            return;
        }
        json.writeObjectFieldStart(member);
        json.writeStringField("file", span.source().name());
        json.writeNumberField("line", span.line());
        json.writeNumberField("column", span.source().column(span.start()));
        json.writeEndObject();
    }
}
