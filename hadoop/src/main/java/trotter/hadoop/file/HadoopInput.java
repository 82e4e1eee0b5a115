package trotter.hadoop.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.RemoteInput;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystems;
import trotter.formats.file.InputFiles;
import trotter.hadoop.site.HadoopSite;
import trotter.language.catalog.Location;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** Reads files for built-in functions, from the cluster that the task's settings or the class path describe. */
public final class HadoopInput implements RemoteInput {
    @Override
    public byte @Nullable [] firstFile(String location, Settings settings) throws IOException {
        // A task has its tokens, and must not look for the keytab that Spark's settings name on the client.
        Settings withoutSpark = settings.with(Setting.MODE.key(), "local");
        FileSystems fileSystems = new FileSystems(List.of(
                new HadoopFileSystems(new HadoopSite(null), () -> withoutSpark, HadoopInput.class::getClassLoader)));
        DataFile file =
                new InputFiles(new Location(location, settings.text(Setting.WORKING_FOLDER)), fileSystems).first(false);
        if (file == null) {
            return null;
        }
        try (InputStream in = file.stream(0)) {
            return in.readAllBytes();
        }
    }
}
