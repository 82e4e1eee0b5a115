package trotter.formats.orc.read;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.formats.format.FilePiece;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.FileWindow;
import trotter.formats.typed.TypedReader;
import trotter.formats.typed.WorkingMemory;
import trotter.language.plan.RequiredColumns;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;

/** The stripes that start in a piece of an ORC file, less those whose statistics rule out the LOAD's predicates. */
public final class OrcReader implements TypedReader {
    /** Marks a file whose timestamps are moments, which stay the same when they are loaded in another zone. */
    public static final String MOMENTS = "trotter.timestamps.moments";

    /** Marks a column of clock times in such a file. */
    public static final String CLOCK = "trotter.clock";

    private final FilePiece piece;
    private final FileWindow window;
    private final FileTail tail;
    private @Nullable Cursor cursor;

    public OrcReader(FilePiece piece, BufferPool buffers) throws IOException {
        this.piece = piece;
        window = new FileWindow(piece.file(), buffers);
        try {
            tail = new FileTail(piece.file(), window, buffers);
        } catch (IOException | RuntimeException failure) {
            window.close();
            throw failure;
        }
    }

    @Override
    public Schema schema() {
        return tail.root().type().inner();
    }

    @Override
    public void start(FileScan scan) throws IOException {
        cursor = new Cursor(scan);
    }

    @Override
    public @Nullable Batch next() throws IOException {
        return Objects.requireNonNull(cursor).next();
    }

    @Override
    public List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        for (FileTail.StripePlace place : Objects.requireNonNull(cursor).wanted) {
            parts.add(new Part(new FilePiece(piece.file(), place.start(), piece.end()), place.rows()));
        }
        return parts;
    }

    @Override
    public void close() throws IOException {
        if (cursor != null) {
            cursor.endStripe();
        }
        window.close();
    }

    private final class Cursor {
        private final FileScan scan;
        private final boolean[] included = new boolean[tail.root().end()];
        private final Deque<FileTail.StripePlace> wanted = new ArrayDeque<>();
        private final WorkingMemory working;
        private @Nullable StripeReader stripe;

        Cursor(FileScan scan) throws IOException {
            this.scan = scan;
            working = new WorkingMemory(scan.task().spiller());
            include(tail.root(), scan.requiredColumns());
            for (long id : tail.encryptedColumns()) {
                if (id == 0 || included[Math.toIntExact(id)]) {
                    throw encrypted(id);
                }
            }
            List<ProtoMessage> statistics = scan.predicates().isEmpty() ? List.of() : tail.stripeStatistics();
            for (int i = 0; i < tail.stripes().size(); i++) {
                FileTail.StripePlace place = tail.stripes().get(i);
                if (place.start() >= piece.start() && place.start() < piece.end() && place.rows() > 0) {
                    List<ProtoMessage> columns =
                            statistics.size() == tail.stripes().size()
                                    ? statistics.get(i).messages(1)
                                    : List.of();
                    if (OrcStatistics.mayMatch(
                            scan,
                            tail,
                            id -> id < columns.size() ? columns.get(id) : ProtoMessage.EMPTY,
                            place.rows())) {
                        wanted.add(place);
                    }
                }
            }
        }

        private ScriptException encrypted(long id) {
            int field = 0;
            while (tail.root().children().get(field).end() <= id) {
                field++;
            }
            String name = schema().fields().get(field).name();
            return Diagnostic.error("the field '" + name + "' of '" + piece.file() + "' is encrypted", null)
                    .withNote("OrcStorage cannot decrypt it; to read the other fields, leave it out in a FOREACH")
                    .exception();
        }

        /** Marks the required columns inside one. The fields of a bag are those of its list's struct. */
        private void include(OrcType parent, RequiredColumns required) {
            for (int i = 0; i < parent.children().size(); i++) {
                OrcType child = parent.children().get(i);
                RequiredColumns part = switch (parent.category()) {
                    case STRUCT -> required.field(i);
                    case LIST -> child.category() == OrcType.Category.STRUCT ? required : RequiredColumns.WHOLE;
                    default -> RequiredColumns.WHOLE;
                };
                if (part != null) {
                    included[child.id()] = true;
                    include(child, part);
                }
            }
        }

        @Nullable
        Batch next() throws IOException {
            Batch rows = stripe == null ? null : stripe.next();
            while (rows == null && !wanted.isEmpty()) {
                endStripe();
                stripe = new StripeReader(tail, wanted.remove(), included, scan);
                working.await(stripe.workingBytes());
                rows = stripe.next();
            }
            if (rows == null) {
                endStripe();
            }
            return rows;
        }

        void endStripe() {
            if (stripe != null) {
                stripe.release();
                stripe = null;
            }
            working.release();
        }
    }
}
