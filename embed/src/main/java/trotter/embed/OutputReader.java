package trotter.embed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;
import org.apache.pig.ExecType;
import org.apache.pig.FuncSpec;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.tools.pigstats.OutputStats;
import trotter.language.catalog.Location;
import trotter.language.setting.Settings;
import trotter.session.state.SessionContext;

/** Reads a STORE's output back with its storer, in a session of its own, since the one that stored it may have ended. */
record OutputReader(Location location, FuncSpec storer, Settings settings, List<Path> jars)
        implements OutputStats.Rows {
    @Override
    public Iterator<Tuple> open() throws IOException {
        PigContext context = new PigContext(ExecType.LOCAL, new Properties());
        context.getProperties().putAll(settings.values());
        try (EmbeddedSession reader = EmbeddedSession.open(context)) {
            jars.stream()
                    .filter(Files::exists)
                    .forEach(reader.driver().registrations().code()::addJar);
            SessionContext own = reader.driver().context();
            own.changeFolder(own.place(location.folder()));
            reader.submit("stored = LOAD " + PigLatinText.string(location.written()) + " USING "
                    + PigLatinText.function(storer) + ";");
            return reader.rows("stored");
        }
    }
}
