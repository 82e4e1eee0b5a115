package trotter.formats.xml;

import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.task.TaskContext;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.Utf8;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesBuilder;
import trotter.formats.format.FileLoader;
import trotter.formats.text.RecordChunks;
import trotter.formats.xml.MarkupScanner.Markup;
import trotter.language.plan.Load;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** The records of one file. The parser finds the elements and checks them, and {@link MarkupScanner} has their text. */
final class XmlReader implements FileLoader.PieceReader {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int DEEPEST = 100_000;
    private static final int NAMES_SHOWN = 20;

    private final XmlContent content;
    private final String element;
    private final int recordLimit;
    private final Load load;
    private final TaskContext task;
    private final Casts casts;
    private final XmlErrors errors;
    private final MarkupScanner markup;
    private final RecordText text;
    private final TextBuffer record;
    /** Some names of other elements, for the warning about a file without records. */
    private final Set<String> others = new LinkedHashSet<>();

    private @Nullable XMLStreamReader parser;
    /** How many of the file's own elements are open. */
    private int depth;
    /** The first tag of the record that is being read, and its depth. */
    private @Nullable Markup first;

    private int firstDepth;
    private boolean found;
    private boolean finished;
    private boolean contradicted;

    XmlReader(XmlContent content, String element, int recordLimit, Load load, TaskContext task) {
        this.content = content;
        this.element = element;
        this.recordLimit = recordLimit;
        this.load = load;
        this.task = task;
        this.casts = new Casts(task, load.label().span(), "in '" + content.file() + "'");
        this.errors = new XmlErrors(content.file(), load, task.warnings());
        this.markup = new MarkupScanner(content.utf8(), recordLimit);
        this.text = new RecordText(markup);
        this.record = text.text();
    }

    @Override
    public @Nullable Batch next() throws IOException {
        BytesBuilder records = new BytesBuilder(Kind.BYTEARRAY, 0);
        try {
            for (long bytes = 0; !finished && records.size() < task.batchRows() && bytes < BATCH_BYTES; ) {
                if (nextRecord()) {
                    records.add(record.array(), 0, record.size());
                    bytes += record.size();
                }
            }
        } catch (XMLStreamException failure) {
            explain(failure);
            finished = true;
        }
        return records.size() == 0
                ? null
                : casts.castRows(Batch.of(records.size(), records.build()), Schema.UNKNOWN, load.schema());
    }

    private XMLStreamReader parser() throws XMLStreamException {
        if (parser == null) {
            // Hadoop brings another parser, with other limits and messages.
            XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
            factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
            factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
            factory.setProperty("http://www.oracle.com/xml/jaxp/properties/maxElementDepth", DEEPEST);
            factory.setProperty("http://www.oracle.com/xml/jaxp/properties/elementAttributeLimit", 10_000);
            parser = factory.createXMLStreamReader(new InputStreamReader(markup, StandardCharsets.UTF_8));
            // The root that MarkupScanner adds.
            parser.next();
        }
        return parser;
    }

    private boolean nextRecord() throws XMLStreamException {
        XMLStreamReader xml = parser();
        while (true) {
            xml.next();
            if (xml.isStartElement()) {
                start(xml.getLocalName());
            } else if (xml.isEndElement() && depth == 0) {
                finish();
                return false;
            } else if (xml.isEndElement()) {
                Markup tag = nextTag();
                take(tag);
                depth--;
                if (first != null && depth == firstDepth) {
                    checkEncoding(first);
                    first = null;
                    markup.keepFrom(Long.MAX_VALUE);
                    return true;
                }
            }
        }
    }

    private void start(String name) {
        Markup tag = nextTag();
        if (first == null && name.equals(element)) {
            first = tag;
            firstDepth = depth;
            found = true;
            text.start(tag);
        } else if (!found && others.size() < NAMES_SHOWN) {
            others.add(name);
        }
        depth++;
        // The parser reports an empty tag again, as an end.
        if (tag.kind() != MarkupScanner.MarkupKind.EMPTY_TAG) {
            take(tag);
        }
    }

    private void take(Markup tag) {
        markup.take();
        if (first != null) {
            if (tag.end() - first.start() > recordLimit) {
                throw errors.tooLong(first.line(), recordLimit);
            }
            text.addThrough(tag);
            markup.keepFrom(tag.end());
        }
    }

    private Markup nextTag() {
        return Objects.requireNonNull(afterDeclarations());
    }

    private @Nullable Markup afterDeclarations() {
        for (Markup token = markup.peek(); token != null; markup.take(), token = markup.peek()) {
            if (token.kind() == MarkupScanner.MarkupKind.DECLARATION) {
                contradicted = content.isContradictedBy(markup.text(token));
            } else if (token.kind() == MarkupScanner.MarkupKind.DOCTYPE) {
                checkEntities(token);
            } else {
                return token;
            }
        }
        return null;
    }

    /** Entities are never expanded, so a record that is inside one would be missed. */
    private void checkEntities(Markup doctype) {
        Matcher entity = Pattern.compile(
                        "<!ENTITY\\s+([^%\\s]+)\\s+(?:(?:SYSTEM|PUBLIC)(?![^>]*NDATA)|(?:\"[^\"]*|'[^']*)<"
                                + Pattern.quote(element) + "[\\s/>])")
                .matcher(markup.text(doctype));
        if (entity.find()) {
            errors.unexpanded(entity.group(1), doctype.line());
        }
    }

    private void checkEncoding(Markup start) {
        if (!Utf8.isValid(record.array(), 0, record.size())) {
            errors.badEncoding(content.encoding(), start.line(), record);
            String repaired = record.toString();
            record.clear();
            record.append(repaired);
        } else if (contradicted && !record.toString().chars().allMatch(c -> c < 0x80)) {
            errors.otherEncoding(start.line(), record);
        }
    }

    private void finish() {
        finished = true;
        Markup stray = afterDeclarations();
        if (stray != null) {
            throw errors.unmatchedEnd(stray.line(), markup.text(stray));
        } else if (!found) {
            errors.noRecords(element, others);
        }
    }

    /** Throws, unless the file is only cut short and the script lets that pass. */
    private void explain(XMLStreamException failure) throws IOException {
        Markup next = afterDeclarations();
        if (failure.getNestedException() instanceof RecordChunks.TooLong) {
            throw errors.tooLong(first != null ? first.line() : markup.line(), recordLimit);
        } else if (failure.getNestedException() instanceof IOException unreadable) {
            throw unreadable;
        }
        long line = failure.getLocation() == null
                ? markup.line()
                : failure.getLocation().getLineNumber();
        if (next == null && markup.ended() && line == markup.line() && (depth > 0 || markup.cutShort())) {
            errors.cutShort(first != null ? first.line() : line);
        } else if (depth == 0
                && next != null
                && next.kind() == MarkupScanner.MarkupKind.END_TAG
                && next.line() == line) {
            throw errors.unmatchedEnd(line, markup.text(next));
        } else {
            // The parser's message starts with a line that repeats the position.
            throw errors.malformed(line, String.valueOf(failure.getMessage()).replaceFirst("(?s)^.*?\nMessage: ", ""));
        }
    }

    @Override
    public void close() throws IOException {
        content.utf8().close();
    }
}
