package trotter.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import trotter.engine.io.BatchReader;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.io.Storer;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.formats.connector.Connector;
import trotter.formats.connector.Output;
import trotter.formats.connector.TableSink;
import trotter.formats.connector.TableSource;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Tables in this JVM's memory, under the name MemoryTable. A STORE adds rows, and a LOAD skips rows by comparisons with constants. */
public final class MemoryConnector implements Connector {
    record Table(Schema schema, List<Tuple> rows) {}

    static final Map<String, Table> TABLES = new ConcurrentHashMap<>();

    /** By table, the rows that its latest reader gave to the engine. */
    static final Map<String, List<Tuple>> SCANNED = new ConcurrentHashMap<>();

    @Override
    public boolean provides(String name) {
        return name.equals("MemoryTable");
    }

    @Override
    public TableSource source(FunctionSpec loader, Location location, Settings settings) {
        String name = location.written();
        return new TableSource() {
            @Override
            public Catalog.Input describe(Schema declared) {
                Table table = TABLES.get(name);
                return new Catalog.Input(location, table == null ? declared : table.schema(), false);
            }

            @Override
            public Loader open(Load load, Consumer<Diagnostic> warnings) {
                if (!TABLES.containsKey(name)) {
                    throw Diagnostic.error("no table named " + name, null).exception();
                }
                return new TableScan(name);
            }
        };
    }

    @Override
    public TableSink sink(Sink.Store store) {
        return (span, isRead) -> new Insert(store);
    }

    private record Whole(long bytes) implements Split {}

    private record TableScan(String name) implements Loader {

        @Override
        public boolean usesPredicates() {
            return true;
        }

        @Override
        public List<Split> splits(long targetBytes) {
            return List.of(new Whole(100L * TABLES.get(name).rows().size()));
        }

        @Override
        public BatchReader open(Split split, Load load, TaskContext task) {
            List<Tuple> rows = new ArrayList<>();
            for (Tuple row : TABLES.get(name).rows()) {
                if (load.predicates().stream().allMatch(predicate -> mayPass(row, predicate))) {
                    Object[] fields = new Object[row.size()];
                    for (int i = 0; i < fields.length; i++) {
                        fields[i] = load.requiredColumns().includes(i) ? row.get(i) : null;
                    }
                    rows.add(new Tuple(fields));
                }
            }
            SCANNED.put(name, rows);
            Queue<Batch> batches =
                    new ConcurrentLinkedQueue<>(rows.isEmpty() ? List.of() : List.of(BatchBuilder.of(rows)));
            return batches::poll;
        }

        private static boolean mayPass(Tuple row, Expression predicate) {
            if (!(predicate instanceof Comparison test
                    && test.left() instanceof Column column
                    && test.right() instanceof Constant constant)) {
                return true;
            }
            int order = Values.compare(row.get(column.index()), constant.value());
            return switch (test.operator()) {
                case EQUAL -> order == 0;
                case GREATER_OR_EQUAL -> order >= 0;
                case LESS_OR_EQUAL -> order <= 0;
                default -> true;
            };
        }
    }

    private static final class Insert extends Output {
        private final Sink.Store store;
        private final List<Tuple> staged = new CopyOnWriteArrayList<>();

        Insert(Sink.Store store) {
            this.store = store;
        }

        @Override
        public Storer storer() {
            return (part, task) -> new BatchWriter() {
                @Override
                public void write(Batch rows) {
                    for (int row = 0; row < rows.size(); row++) {
                        staged.add(rows.row(row));
                    }
                }

                @Override
                public void finish() {}

                @Override
                public void close() {}
            };
        }

        @Override
        protected void publish(Settings settings) {
            TABLES.computeIfAbsent(
                            store.location().written(), name -> new Table(store.schema(), new CopyOnWriteArrayList<>()))
                    .rows()
                    .addAll(staged);
        }

        @Override
        protected void cleanUp() {
            staged.clear();
        }
    }
}
