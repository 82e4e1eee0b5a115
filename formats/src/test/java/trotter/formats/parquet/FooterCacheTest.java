package trotter.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.remote.JobSerializer;
import trotter.formats.file.DataFile;
import trotter.formats.file.LocalFileSystem;
import trotter.formats.file.Place;
import trotter.language.type.Schema;

class FooterCacheTest {
    @Test
    void aTaskDoesNotReadAFooterThatPlanningHasRead(@TempDir Path folder) throws IOException {
        Path path = folder.resolve("in");
        try (InputStream in = getClass().getResourceAsStream("float16.parquet")) {
            Files.copy(in, path);
        }
        DataFile file = new DataFile(new Place(new LocalFileSystem(), path.toString(), "/"), Files.size(path));
        ParquetFormat onClient = new ParquetFormat(List.of(), text -> Schema.UNKNOWN);
        Schema planned = onClient.schemaOf(file);

        ParquetFormat inTask = JobSerializer.deserialize(JobSerializer.serialize(onClient), ParquetFormat.class);
        Files.write(path, new byte[(int) file.bytes()]);

        assertThat(inTask.schemaOf(file)).isEqualTo(planned);
    }
}
