package trotter.formats;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/** The loaders and storers in users' jars. Each method does for them what that of {@link Formats} says. */
public interface UserFormats {
    boolean has(String name);

    Catalog.Input load(FunctionSpec loader, Location location, Schema declared, Settings settings);

    void store(FunctionSpec storer, Location location, Schema schema);

    Loader loader(Load load, Settings settings);

    @Nullable
    String checkFree(Sink.Store store);

    Output output(Sink.Store store, Span span, Predicate<Location> isRead);
}
