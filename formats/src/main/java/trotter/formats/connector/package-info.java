/** The interfaces through which LOAD and STORE reach any storage. Start at {@link trotter.formats.connector.Connector}. */
@NullMarked
package trotter.formats.connector;

import org.jspecify.annotations.NullMarked;
