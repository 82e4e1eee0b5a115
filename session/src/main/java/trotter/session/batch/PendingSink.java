package trotter.session.batch;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.NativeJob;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.plan.Stream;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** A STORE, ASSERT or DUMP in a batch, with what it waits for and whether it has failed. */
final class PendingSink {
    final Sink sink;
    /** All that it reads, also through scalars. */
    final List<Load> loads;

    final List<Stream> streams;

    /** The STOREs whose results it reads. */
    final Set<PendingSink> awaited = new LinkedHashSet<>();
    /** The ids of the LOADs through which it reads them. */
    final Set<Integer> awaitedLoads = new HashSet<>();
    /** The sinks that read what is at its location before it is replaced. */
    final Set<PendingSink> earlierReaders = new LinkedHashSet<>();

    /** Whether its storer is known to make a folder at its location, and not, say, to add to a table of that name. */
    boolean makesFolder;

    /** The job that this STORE feeds, if it is part of a MAPREDUCE operator. */
    @Nullable
    NativeJob job;

    @Nullable
    ScriptException failure;

    PendingSink(Sink sink, Function<List<Sink>, Query> queries) {
        this.sink = sink;
        Query query = queries.apply(List.of(sink));
        loads = query.loads();
        streams = query.streams();
    }

    Span span() {
        return sink.label().span();
    }

    /** Null unless it is a STORE. */
    Sink.@Nullable Store store() {
        return sink.action() instanceof Sink.Store store ? store : null;
    }

    /** Only for a STORE. */
    Location location() {
        return Objects.requireNonNull(store()).location();
    }

    /** Only the first failure is kept. */
    void fail(ScriptException cause) {
        failure = failure == null ? cause : failure;
    }
}
