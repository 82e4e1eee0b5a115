package trotter.formats.partition;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.formats.format.Destination;
import trotter.formats.format.LoadSchemas;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * The PARTITION BY of a STORE. Its fields are written as the names of folders, and not in the files.
 *
 * @param positions where each key is in a row
 * @param keys those fields, under the names that the folders give them
 * @param others the fields of the files
 */
public record PartitionBy(List<Integer> positions, Schema keys, Schema others) implements Serializable {
    public static PartitionBy of(Schema schema, List<Integer> positions) {
        List<String> bare = new ArrayList<>();
        List<Field> others = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            bare.add(LoadSchemas.nameAt(schema, i).replaceAll(".*::", ""));
            if (!positions.contains(i)) {
                others.add(schema.fields().get(i));
            }
        }
        List<Field> keys = new ArrayList<>();
        for (int position : positions) {
            String name = bare.get(position);
            // Some readers ignore case, and LOAD would take a field of the same name from the files.
            boolean repeated = bare.stream().filter(name::equalsIgnoreCase).count() > 1;
            String whole = LoadSchemas.nameAt(schema, position).replace("::", "_");
            keys.add(new Field(
                    !repeated ? name : whole.equals(name) ? name + "_" + position : whole, schema.typeAt(position)));
        }
        return new PartitionBy(positions, Schema.of(keys), Schema.of(others));
    }

    /**
     * Starts one task's part, which is a file of that name in each folder for which the task has rows.
     *
     * @param opener starts a file, given its path within the output
     */
    public BatchWriter open(
            Function<String, BatchWriter> opener, Destination destination, String part, TaskContext task) {
        return new PartitionWriter(this, opener, destination, part, task);
    }

    /** Records the keys' types beside the folders. */
    public void finish(Destination destination, Collection<Long> partSizes) throws IOException {
        Manifest.of(partSizes, keys).write(destination);
    }
}
