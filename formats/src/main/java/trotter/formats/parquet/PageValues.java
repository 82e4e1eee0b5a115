package trotter.formats.parquet;

import java.io.IOException;
import trotter.engine.vector.Vector;

/** The values of one page that are not null, in order. */
interface PageValues {
    Vector next(int count) throws IOException;
}
