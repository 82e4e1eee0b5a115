package trotter.hadoop.site;

import java.io.IOException;

/**
 * A part of a job, such as a file system or a user's loader, whose tasks need delegation tokens. It is found by being
 * among the objects that are sent to them, so it must keep any token in a transient field.
 */
public interface TokenSource {
    void addTo(JobTokens tokens) throws IOException;
}
