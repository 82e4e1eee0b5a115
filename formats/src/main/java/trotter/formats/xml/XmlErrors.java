package trotter.formats.xml;

import java.nio.charset.Charset;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.engine.text.TextBuffer;
import trotter.formats.file.DataFile;
import trotter.formats.text.Encoding;
import trotter.language.plan.Load;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Suggestions;

/** The messages about one XML file. */
record XmlErrors(DataFile file, Load load, Warnings warnings) {
    ScriptException malformed(long line, String reason) {
        return Diagnostic.error("the XML at " + place(line) + " is not well-formed", null)
                .withNote(reason)
                .withNote("mend the file, or load its lines USING TextLoader()")
                .exception();
    }

    ScriptException unmatchedEnd(long line, String tag) {
        return malformed(line, Samples.quote(tag) + " ends an element that was never started");
    }

    ScriptException tooLong(long line, int limit) {
        return Diagnostic.error("the record at " + place(line) + " is longer than " + limit + " bytes", null)
                .withNote("an element or a comment may be left open there")
                .withNote("if it really is that long, raise the limit " + Setting.RECORD_BYTES.key())
                .exception();
    }

    void cutShort(long line) {
        report(
                Check.DELIMITER,
                "cut short",
                warning("'" + file + "' is cut short or corrupt: it ends inside an XML element")
                        .withNote(place(line) + ": this is never closed")
                        .withNote("copy or write the file again"));
    }

    void badEncoding(Charset encoding, long line, TextBuffer record) {
        report(
                Check.ENCODING,
                "encoding",
                aboutRecord("is not valid " + encoding.name(), line, record)
                        .withNote("name the file's encoding in a second argument, such as '" + Encoding.OPTION
                                + " windows-1252'"));
    }

    void otherEncoding(long line, TextBuffer record) {
        report(
                Check.ENCODING,
                "other encoding",
                aboutRecord("declares another encoding than the file's first document", line, record)
                        .withNote("keep documents of different encodings in different files"));
    }

    void unexpanded(String entity, long line) {
        report(
                null,
                "entity",
                warning("the entity '" + entity + "' at " + place(line)
                                + " is not expanded, so any records in it are left out")
                        .withNote("if you trust the file, expand its entities first: xmllint --noent"));
    }

    /** @param others some names of the elements that the file has */
    void noRecords(String element, Set<String> others) {
        String likely = others.stream()
                .filter(name -> name.endsWith(":" + element))
                .findFirst()
                .or(() -> Suggestions.nearest(element, others))
                .orElse(null);
        report(
                null,
                "no records",
                warning("'" + file + "' has no element named '" + element + "'")
                        .withSuggestion(element, likely)
                        .withNote(others.isEmpty() ? "it has no tags at all" : "it has " + String.join(", ", others)));
    }

    private Diagnostic aboutRecord(String what, long line, TextBuffer record) {
        return warning("a record of XML " + what)
                .withNote(place(line) + ": " + Samples.quoteInvalid(record.array(), 0, record.size()));
    }

    private Diagnostic warning(String message) {
        return Diagnostic.warning(message, load.label().span());
    }

    /** @param check null for an event that never stops the job */
    private void report(@Nullable Check check, String kind, Diagnostic event) {
        String key = "load " + load.id() + " " + kind;
        if (check == null) {
            warnings.warn(key, 1, () -> event);
        } else {
            warnings.report(check, key, 1, () -> event);
        }
    }

    private String place(long line) {
        return file + ":" + line;
    }
}
