package trotter.formats.xml;

import java.io.IOException;
import java.util.List;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.text.Encoding;
import trotter.formats.text.TextFile;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/** Piggybank's loader that gives the text of each element of one name as a row of one field. */
public final class XmlLoader implements LoadFormat {
    private static final long serialVersionUID = 1;
    private static final String USAGE = "XMLLoader('item')";

    private final String element;
    private final Encoding encoding;

    public XmlLoader(List<String> arguments) {
        List<String> names = Encoding.without(arguments);
        FormatArguments.atMost(1, names, USAGE);
        element = names.isEmpty() ? "" : names.get(0);
        encoding = Encoding.in(arguments);
        if (!element.matches("[\\pL_][\\pL\\pM\\pN_:.-]*")) {
            throw Diagnostic.error("XMLLoader needs the name of an element, not '" + element + "'", null)
                    .withLabel("write " + USAGE + " for the records between <item> and </item>")
                    .exception();
        }
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        return new XmlFileLoader(input.all(), element, encoding, TextFile.recordLimit(settings));
    }

    private static final class XmlFileLoader extends FileLoader {
        private static final long serialVersionUID = 1;

        private final String element;
        private final Encoding encoding;
        private final int recordLimit;

        XmlFileLoader(List<DataFile> files, String element, Encoding encoding, int recordLimit) {
            super(files);
            this.element = element;
            this.encoding = encoding;
            this.recordLimit = recordLimit;
        }

        /** Only a reader that starts at the beginning knows whether a tag is inside a comment or another record. */
        @Override
        protected List<FilePiece> pieces(DataFile file, long targetBytes) {
            return FilePiece.cut(file, Long.MAX_VALUE);
        }

        @Override
        protected PieceReader open(FilePiece piece, Load load, TaskContext task) throws IOException {
            return new XmlReader(XmlContent.open(piece.file(), encoding), element, recordLimit, load, task);
        }
    }
}
