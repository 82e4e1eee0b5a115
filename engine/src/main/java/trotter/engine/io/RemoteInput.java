package trotter.engine.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Settings;

/** Reads what a built-in function names by a URI. It is found as a service, in whichever JVM the task runs. */
public interface RemoteInput {
    /** The bytes of the first file at a location that is neither hidden nor empty, or null if there is none. */
    byte @Nullable [] firstFile(String location, Settings settings) throws IOException;
}
