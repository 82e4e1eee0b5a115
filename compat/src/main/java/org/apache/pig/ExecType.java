package org.apache.pig;

import java.io.Serializable;
import java.util.Properties;

/** Where scripts run. */
public interface ExecType extends Serializable {
    ExecType LOCAL = Mode.LOCAL;
    ExecType MAPREDUCE = Mode.MAPREDUCE;

    /** Whether the property {@code exectype} names this mode. */
    boolean accepts(Properties properties);

    boolean isLocal();

    String name();
}
