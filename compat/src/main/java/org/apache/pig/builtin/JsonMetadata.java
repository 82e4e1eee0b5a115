package org.apache.pig.builtin;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.Expression;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.StoreMetadata;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigSchemas;
import trotter.formats.schema.SchemaFile;
import trotter.formats.schema.SchemaJson;

/** Reads and writes the {@code .pig_schema} file beside some data. It keeps no statistics. */
public class JsonMetadata implements LoadMetadata, StoreMetadata {
    private final String schemaName;
    private final String headerName;
    private byte[] fieldDelimiter = {'\t'};
    private byte recordDelimiter = '\n';

    public JsonMetadata() {
        this(SchemaFile.NAME, SchemaFile.HEADER_NAME, ".pig_stats");
    }

    public JsonMetadata(String schemaName, String headerName, String statisticsName) {
        this.schemaName = schemaName;
        this.headerName = headerName;
    }

    public void setFieldDel(byte delimiter) {
        setFieldDel(new byte[] {delimiter});
    }

    void setFieldDel(byte[] delimiter) {
        fieldDelimiter = delimiter;
    }

    public void setRecordDel(byte delimiter) {
        recordDelimiter = delimiter;
    }

    @Override
    public @Nullable ResourceSchema getSchema(String location, Job job) throws IOException {
        return getSchema(location, job, false);
    }

    public @Nullable ResourceSchema getSchema(String location, Job job, boolean required) throws IOException {
        for (Path match : LoadFunc.getGlobPaths(location, job.getConfiguration(), false)) {
            FileSystem fileSystem = match.getFileSystem(job.getConfiguration());
            Path file = new Path(fileSystem.getFileStatus(match).isDirectory() ? match : match.getParent(), schemaName);
            if (fileSystem.exists(file)) {
                try (InputStream in = fileSystem.open(file)) {
                    return PigSchemas.toResource(SchemaJson.read(in));
                }
            }
        }
        if (required) {
            throw new FileNotFoundException("there is no " + schemaName + " file for " + location);
        }
        return null;
    }

    @Override
    public void storeSchema(ResourceSchema schema, String location, Job job) throws IOException {
        FileSystem fileSystem = new Path(location).getFileSystem(job.getConfiguration());
        try (OutputStream out = fileSystem.create(new Path(location, schemaName))) {
            SchemaJson.write(PigSchemas.toEngine(schema), out);
        }
        byte[] header = SchemaFile.header(PigSchemas.toEngine(schema), fieldDelimiter);
        try (OutputStream out = fileSystem.create(new Path(location, headerName))) {
            out.write(header, 0, Math.max(0, header.length - 1));
            out.write(recordDelimiter);
        }
    }

    @Override
    public @Nullable ResourceStatistics getStatistics(String location, Job job) throws IOException {
        return null;
    }

    @Override
    public void storeStatistics(ResourceStatistics stats, String location, Job job) throws IOException {}

    @Override
    public String @Nullable [] getPartitionKeys(String location, Job job) {
        return null;
    }

    @Override
    public void setPartitionFilter(Expression filter) throws IOException {}
}
