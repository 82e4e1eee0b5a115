package org.apache.pig.tools.pigstats;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.util.VersionInfo;
import org.jspecify.annotations.Nullable;

/** The id, text and listeners of the run or the {@code PigServer} that this thread started last. */
public class ScriptState {
    private static final ThreadLocal<ScriptState> LATEST = ThreadLocal.withInitial(ScriptState::new);

    private final String id = UUID.randomUUID().toString();
    private final List<PigProgressNotificationListener> listeners = new CopyOnWriteArrayList<>();
    private @Nullable String script;
    private @Nullable String fileName;

    public static ScriptState get() {
        return LATEST.get();
    }

    public static ScriptState start(ScriptState state) {
        LATEST.set(state);
        return state;
    }

    public String getId() {
        return id;
    }

    public void registerListener(PigProgressNotificationListener listener) {
        listeners.add(listener);
    }

    public List<PigProgressNotificationListener> getAllListeners() {
        return listeners;
    }

    /** The text as it was written, before parameters are substituted. It is empty until a script is read. */
    public String getScript() {
        return script == null ? "" : script;
    }

    public void setScript(String script) {
        this.script = script;
    }

    public @Nullable String getFileName() {
        return fileName;
    }

    public void setFileName(String fileName) {
        this.fileName = fileName;
    }

    public String getPigVersion() {
        return "0.18.0";
    }

    public String getHadoopVersion() {
        return VersionInfo.getVersion();
    }
}
