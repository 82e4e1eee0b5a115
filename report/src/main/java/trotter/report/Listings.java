package trotter.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.report.model.Listing;
import trotter.report.model.ScriptPosition;

/** The scripts that a report shows. Parameter and property files are never among them. */
final class Listings {
    private final Redactor redactor;
    /** The files that are known to be Pig Latin. */
    private final Set<String> files = new HashSet<>();

    private final List<Listing> listings = new ArrayList<>();
    private final Map<Source, Integer> places = new IdentityHashMap<>();

    Listings(Redactor redactor, List<Source> imports) {
        this.redactor = redactor;
        imports.forEach(file -> files.add(file.name()));
    }

    List<Listing> all() {
        return listings;
    }

    /** A file that runs twice is listed once, and the pieces of piped input are joined. */
    void add(Source source) {
        if (places.containsKey(source)
                || (source.text().isEmpty() && source.name().equals("stdin"))) {
            return;
        }
        files.add(source.name());
        List<String> lines =
                new ArrayList<>(List.of(redactor.hideInScript(source.text()).split("\r?\n", -1)));
        if (lines.size() > 1 && lines.get(lines.size() - 1).isEmpty()) {
            lines.remove(lines.size() - 1);
        }
        Listing listing = new Listing(redactor.hide(source.name()), lines);
        int place = listings.indexOf(listing);
        if (source.line(0) > 1) {
            place = listings.stream().map(Listing::file).toList().lastIndexOf(listing.file());
            if (place >= 0) {
                listings.get(place).lines().addAll(lines);
            }
        } else if (place < 0) {
            place = listings.size();
            listings.add(listing);
        }
        places.put(source, place);
    }

    /** The position of a statement. Its file is added to the listings. */
    ScriptPosition position(Span span) {
        add(span.source());
        return mention(span);
    }

    /** The position of a message. Its file may not be Pig Latin, and is then not listed. */
    ScriptPosition mention(Span span) {
        Span call = span.call();
        String file = span.source().name();
        if (call != null || files.contains(file)) {
            add(span.source());
        }
        return new ScriptPosition(
                places.getOrDefault(span.source(), -1),
                redactor.hide(file),
                span.line(),
                call == null ? null : position(call));
    }
}
