package trotter.language.analysis;

import java.util.List;
import trotter.language.catalog.Binding;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.type.Schema;

/** Accepts every function, loader and storer without looking it up, so that error recovery runs none of the user's code. */
final class RecoveryCatalog implements Catalog {
    @Override
    public Binding function(FunctionSpec spec, Schema arguments) {
        return Binding.unresolved(spec, arguments);
    }

    @Override
    public Input load(FunctionSpec loader, String location, Schema declared) {
        return new Input(new Location(location, ""), declared.known() ? declared : Schema.UNRESOLVED, true);
    }

    @Override
    public Output store(FunctionSpec storer, String location, Schema schema, List<Integer> partitionBy) {
        return new Output(new Location(location, ""), List.of());
    }
}
