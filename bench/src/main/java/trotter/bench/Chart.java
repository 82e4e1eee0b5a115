package trotter.bench;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Results as SVG: a row for each workload, with a mark for each engine on a logarithmic axis of seconds. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int LEFT = 130;
    private static final int RIGHT = WIDTH - 30;
    private static final int TOP = 72;
    private static final int ROW = 20;
    private static final int LEGEND_ENTRY = 110;

    /** In the order of {@link Engine}. Shapes differ as well as colours, for readers who cannot tell those apart. */
    private static final List<String> MARKS = List.of(
            "<circle r='5' fill='#c2185b'/>",
            "<path d='M0-6 6 0 0 6-6 0z' fill='#e69f00'/>",
            "<path d='M0-5 5 4-5 4z' fill='#0072b2'/>",
            "<path d='M-4-4H4V4H-4z' fill='#666'/>");

    private final StringBuilder svg = new StringBuilder();
    private final List<Double> ticks = new ArrayList<>();

    private Chart(DoubleSummaryStatistics seconds) {
        for (int power = -3; power < 5; power++) {
            for (int digit : new int[] {1, 2, 5}) {
                ticks.add(BigDecimal.valueOf(digit).scaleByPowerOfTen(power).doubleValue());
            }
        }
        while (ticks.size() > 2 && ticks.get(1) < seconds.getMin()) {
            ticks.remove(0);
        }
        while (ticks.size() > 2 && ticks.get(ticks.size() - 2) > seconds.getMax()) {
            ticks.remove(ticks.size() - 1);
        }
    }

    static String of(List<Result> results, List<Engine> timed) {
        List<Engine> engines =
                timed.stream().filter(engine -> !engine.isPinned()).toList();
        Chart chart = new Chart(results.stream()
                .flatMap(result -> result.costs().entrySet().stream())
                .filter(entry -> engines.contains(entry.getKey()))
                .mapToDouble(entry -> entry.getValue().seconds())
                .summaryStatistics());
        int bottom = TOP + ROW * results.size();
        chart.add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + WIDTH + " " + (bottom + 30) + "' width='"
                + WIDTH + "' font-family='sans-serif' font-size='12' fill='#222'>");
        chart.add("<rect width='100%' height='100%' fill='#fff'/>");
        chart.add("<text x='" + LEFT
                + "' y='26' font-size='15' font-weight='bold'>Seconds per run, on a log scale: left is faster</text>");
        chart.legend(engines);
        chart.axis(bottom);
        for (int row = 0; row < results.size(); row++) {
            chart.row(results.get(row), engines, TOP + ROW * row + ROW / 2);
        }
        chart.add("</svg>");
        return chart.svg.toString();
    }

    private void legend(List<Engine> engines) {
        for (int i = 0; i < engines.size(); i++) {
            mark(engines.get(i), LEFT + 6 + LEGEND_ENTRY * i, 50);
            text(engines.get(i).title, LEFT + 18 + LEGEND_ENTRY * i, 54, "start");
        }
    }

    private void axis(int bottom) {
        for (double tick : ticks) {
            add("<path d='M" + x(tick) + " " + TOP + "V" + bottom + "' stroke='#ddd'/>");
            text(BigDecimal.valueOf(tick).stripTrailingZeros().toPlainString(), x(tick), bottom + 18, "middle");
        }
    }

    private void row(Result result, List<Engine> engines, int y) {
        add("<path d='M" + LEFT + " " + y + "H" + RIGHT + "' stroke='#eee'/>");
        text(result.workload().replace("&", "&amp;").replace("<", "&lt;"), LEFT - 12, y + 4, "end");
        for (int i = engines.size() - 1; i >= 0; i--) {
            Result.Cost cost = result.costs().get(engines.get(i));
            if (cost != null) {
                mark(engines.get(i), x(cost.seconds()), y);
            }
        }
    }

    private int x(double seconds) {
        return LEFT
                + (int) Math.round((RIGHT - LEFT)
                        * Math.log(seconds / ticks.get(0))
                        / Math.log(ticks.get(ticks.size() - 1) / ticks.get(0)));
    }

    private void mark(Engine engine, int x, int y) {
        add("<g transform='translate(" + x + " " + y + ")'>" + MARKS.get(engine.ordinal()) + "</g>");
    }

    private void text(String text, int x, int y, String anchor) {
        add("<text x='" + x + "' y='" + y + "' text-anchor='" + anchor + "'>" + text + "</text>");
    }

    private void add(String element) {
        svg.append(element).append('\n');
    }
}
