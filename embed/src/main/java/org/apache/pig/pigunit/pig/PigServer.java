package org.apache.pig.pigunit.pig;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.pig.ExecType;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.jspecify.annotations.Nullable;
import trotter.embed.Overrides;
import trotter.session.script.ScriptRequest;

/** A server that can replace some of a script's statements. */
public class PigServer extends org.apache.pig.PigServer {
    public PigServer(ExecType mode) throws ExecException {
        super(mode);
    }

    public PigServer(ExecType mode, Properties properties) throws ExecException {
        super(mode, properties);
    }

    /** Here the map holds no parameters, but the statements to read in place of aliases' own. */
    @Override
    public void registerScript(String file, @Nullable Map<String, String> overrides) throws IOException {
        registerScript(
                ScriptRequest.ofFile(file, List.of(), List.of()),
                new Overrides(Objects.requireNonNullElse(overrides, Map.of())));
    }

    /** Tests share a server and give it the same script again and again, so each time starts without macros. */
    public void registerScript(ScriptRequest script, Overrides overrides) throws IOException {
        embeddedSession().driver().forgetMacros();
        embeddedSession().submit(script, overrides);
    }

    /** A relation's fields as AS takes them, in parentheses; null if it has no schema. */
    public @Nullable String fields(String alias) throws FrontendException {
        Object schema = embeddedSession().schema(alias, null);
        return schema == null ? null : schema.toString().replaceFirst("(?s)^\\{(.*)}$", "($1)");
    }
}
