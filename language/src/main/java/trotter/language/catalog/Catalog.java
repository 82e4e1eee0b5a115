package trotter.language.catalog;

import java.util.List;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Caster;
import trotter.language.type.Schema;

/**
 * Where the analyser looks up functions, loaders and storers. For one that is wrong, a method throws a
 * {@code ScriptException} that names the fix, and the analyser adds the place. For one that is only missing on this machine,
 * it may answer with {@link Binding#unresolved} or {@link Schema#UNRESOLVED} instead, and analysis goes on.
 */
public interface Catalog {
    /** Chooses the overload for arguments of these names and types. An unknown schema stands for {@code f(*)} without one. */
    Binding function(FunctionSpec spec, Schema arguments);

    /**
     * Describes a LOAD, without failing if its input does not exist yet.
     *
     * @param declared the AS clause; unknown if there is none
     */
    Input load(FunctionSpec loader, String location, Schema declared);

    /**
     * Checks that a storer exists and can write rows of this schema.
     *
     * @param partitionBy the positions of the fields after PARTITION BY
     */
    Output store(FunctionSpec storer, String location, Schema schema, List<Integer> partitionBy);

    /** Checks that a STREAM command's formats exist, and tells how the bytes of its output are cast. */
    default Caster command(FunctionSpec input, FunctionSpec output) {
        return Caster.TEXT;
    }

    /** The settings at the statement being analysed. */
    default Settings settings() {
        return Settings.DEFAULTS;
    }

    /**
     * What a LOAD gives.
     *
     * @param schema the AS clause merged with what the loader knows, its bytearrays carrying the loader's caster
     * @param wholeKeys whether the loader can keep a key in one split, as {@code USING 'collected'} demands
     * @param warnings what is doubtful about the schema
     */
    record Input(Location location, Schema schema, boolean wholeKeys, List<Diagnostic> warnings) {
        public Input(Location location, Schema schema, boolean wholeKeys) {
            this(location, schema, wholeKeys, List.of());
        }
    }

    /** Where a STORE writes, and warnings of what it is unlikely to mean. */
    record Output(Location location, List<Diagnostic> warnings) {}
}
