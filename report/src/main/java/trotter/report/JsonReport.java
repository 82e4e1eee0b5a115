package trotter.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.report.model.CountedRows;
import trotter.report.model.JobSummary;
import trotter.report.model.ReportMessage;
import trotter.report.model.RunSummary;
import trotter.report.model.ScriptPosition;
import trotter.report.model.StepRows;
import trotter.report.model.StepSummary;

/** The report for programs. docs/report.md gives the format, to which fields may be added without a new version. */
record JsonReport(JsonGenerator json) {
    static final String START = "{\n  \"format\" : \"trotter-run-report\"";
    private static final int VERSION = 1;

    private interface Members<T> {
        void write(T item) throws IOException;
    }

    static String of(RunSummary run) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory()
                .createGenerator(text)
                .useDefaultPrettyPrinter()
                .setHighestNonEscapedChar(127)) {
            JsonReport report = new JsonReport(json);
            report.value(run, report::run);
        }
        return text + "\n";
    }

    private void run(RunSummary run) throws IOException {
        json.writeStringField("format", "trotter-run-report");
        json.writeNumberField("version", VERSION);
        json.writeStringField("script", run.script());
        json.writeStringField("mode", run.mode());
        json.writeStringField("status", run.status().word());
        json.writeNumberField("exitCode", run.exitCode().number());
        json.writeStringField(
                "started", run.started().truncatedTo(ChronoUnit.MILLIS).toString());
        seconds("seconds", run.nanos());
        objects("errors", run.errors(), this::message);
        objects("warnings", run.warnings(), this::message);
        objects("jobs", run.jobs(), this::job);
        objects("listings", run.listings(), listing -> {
            json.writeStringField("file", listing.file());
            strings("lines", listing.lines());
        });
    }

    private void job(JobSummary job) throws IOException {
        json.writeNumberField("number", job.number());
        json.writeStringField("status", job.status().word());
        seconds("seconds", job.nanos());
        json.writeNumberField("spilledBytes", job.spilledBytes());
        objects("steps", job.steps(), this::step);
    }

    private void step(StepSummary step) throws IOException {
        json.writeStringField("id", step.id());
        json.writeStringField("alias", step.alias());
        json.writeStringField("operator", step.operator());
        json.writeStringField("location", step.location());
        object("position", step.position(), this::position);
        json.writeStringField("status", step.status().word());
        strings("inputs", step.inputs());
        strings("scalars", step.scalars());
        rowsInAndOut(step.counts());
        object("asRun", step.asRun(), this::rowsInAndOut);
        object("dropped", step.dropped(), dropped -> {
            json.writeNumberField("rows", dropped.rows());
            json.writeNumberField("of", dropped.of());
            json.writeBooleanField("exact", !dropped.atLeast());
        });
        json.writeStringField("ranWith", step.ranWith());
        seconds("taskSeconds", step.nanos());
        json.writeNumberField("spilledBytes", step.spilledBytes());
        strings("notes", step.notes());
    }

    private void rowsInAndOut(StepRows counts) throws IOException {
        json.writeArrayFieldStart("rowsIn");
        for (CountedRows rows : counts.in()) {
            rows(rows);
        }
        json.writeEndArray();
        json.writeFieldName("rowsOut");
        rows(counts.out());
    }

    private void rows(CountedRows rows) throws IOException {
        value(rows.isKnown() ? rows : null, known -> {
            json.writeNumberField("count", known.count());
            json.writeBooleanField("exact", known.isExact());
        });
    }

    private void message(ReportMessage message) throws IOException {
        json.writeStringField("message", message.text());
        strings("notes", message.notes());
        json.writeNumberField("count", message.count());
        object("position", message.position(), this::position);
        json.writeStringField("step", message.step());
    }

    private void position(ScriptPosition position) throws IOException {
        json.writeStringField("file", position.file());
        json.writeNumberField("line", position.line());
        // A flat list, because JSON parsers limit nesting and macro calls may be a thousand deep.
        json.writeArrayFieldStart("calls");
        for (ScriptPosition call = position.call(); call != null; call = call.call()) {
            value(call, place -> {
                json.writeStringField("file", place.file());
                json.writeNumberField("line", place.line());
            });
        }
        json.writeEndArray();
    }

    private void seconds(String name, long nanos) throws IOException {
        json.writeNumberField(name, BigDecimal.valueOf(nanos / 1000, 6));
    }

    private void strings(String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    private <T> void objects(String name, List<T> items, Members<T> members) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            value(item, members);
        }
        json.writeEndArray();
    }

    private <T> void object(String name, @Nullable T item, Members<T> members) throws IOException {
        json.writeFieldName(name);
        value(item, members);
    }

    private <T> void value(@Nullable T item, Members<T> members) throws IOException {
        if (item == null) {
            json.writeNull();
        } else {
            json.writeStartObject();
            members.write(item);
            json.writeEndObject();
        }
    }
}
