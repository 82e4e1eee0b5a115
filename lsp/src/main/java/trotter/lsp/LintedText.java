package trotter.lsp;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Diagnostic;

/** What the linter found in some version of a text. Showing it until the next findings are ready keeps it from flickering. */
record LintedText(LineIndex lines, List<Diagnostic> findings) {
    /** The findings before and after what has changed, at their places in the new text. */
    List<Diagnostic> movedTo(LineIndex edited) {
        String old = lines.text();
        String now = edited.text();
        int most = Math.min(old.length(), now.length());
        int prefix = 0;
        while (prefix < most && old.charAt(prefix) == now.charAt(prefix)) {
            prefix++;
        }
        int suffix = 0;
        while (prefix + suffix < most
                && old.charAt(old.length() - 1 - suffix) == now.charAt(now.length() - 1 - suffix)) {
            suffix++;
        }
        List<Diagnostic> moved = new ArrayList<>();
        for (Diagnostic finding : findings) {
            int start = lines.offset(finding.getRange().getStart());
            int end = lines.offset(finding.getRange().getEnd());
            if (end <= prefix || start >= old.length() - suffix) {
                int shift = end <= prefix ? 0 : now.length() - old.length();
                Diagnostic copy = new Diagnostic(
                        edited.range(start + shift, end + shift),
                        finding.getMessage(),
                        finding.getSeverity(),
                        finding.getSource());
                copy.setRelatedInformation(finding.getRelatedInformation());
                moved.add(copy);
            }
        }
        return moved;
    }
}
