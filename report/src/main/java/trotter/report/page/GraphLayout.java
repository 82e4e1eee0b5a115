package trotter.report.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import trotter.report.model.StepSummary;

/**
 * Places a job's steps in layers from top to bottom. An edge that skips a layer gets a lane there: an empty cell
 * between the boxes.
 */
final class GraphLayout {
    static final int WIDTH = 236;
    static final int HEIGHT = 84;
    private static final int GAP = 20;
    private static final int LAYER = HEIGHT + 30;
    private static final int MARGIN = 12;
    private static final int SWEEPS = 7;

    /** A step's box, or a lane for all the edges from one step that pass a layer. */
    static final class Cell {
        private final int width;
        private final List<Cell> above = new ArrayList<>();
        private final List<Cell> below = new ArrayList<>();
        private int layer;
        private double centre;
        private double preferredCentre;

        private Cell(int width, int layer) {
            this.width = width;
            this.layer = layer;
        }

        long x() {
            return Math.round(centre);
        }

        int top() {
            return MARGIN + layer * LAYER;
        }
    }

    private final Map<String, Cell> boxes = new HashMap<>();
    /** For each step, its box and then its lanes. */
    private final Map<String, List<Cell>> routes = new HashMap<>();

    private final List<List<Cell>> layers = new ArrayList<>();
    private double width;

    /** @param steps each after those that it reads */
    GraphLayout(List<StepSummary> steps) {
        assignLayers(steps);
        for (StepSummary step : steps) {
            Cell box = box(step.id());
            place(box);
            routes.put(step.id(), new ArrayList<>(List.of(box)));
            for (String source : sources(step)) {
                List<Cell> route = route(source, step.id());
                connect(route.get(route.size() - 1), box);
            }
        }
        layers.forEach(GraphLayout::spread);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            boolean down = sweep % 2 == 0;
            for (int i = 0; i < layers.size(); i++) {
                List<Cell> layer = layers.get(down ? i : layers.size() - 1 - i);
                layer.forEach(cell -> cell.preferredCentre = (down ? cell.above : cell.below)
                        .stream().mapToDouble(other -> other.centre).average().orElse(cell.centre));
                layer.sort(Comparator.comparingDouble(cell -> cell.preferredCentre));
                spread(layer);
            }
        }
        List<Cell> cells = layers.stream().flatMap(List::stream).toList();
        double left = cells.stream()
                .mapToDouble(cell -> cell.centre - cell.width / 2.0)
                .min()
                .orElse(0);
        for (Cell cell : cells) {
            cell.centre += MARGIN - left;
            width = Math.max(width, cell.centre + cell.width / 2.0 + MARGIN);
        }
    }

    static List<String> sources(StepSummary step) {
        List<String> sources = new ArrayList<>(step.inputs());
        sources.addAll(step.scalars());
        return sources;
    }

    long width() {
        return Math.round(width);
    }

    int height() {
        return (layers.size() - 1) * LAYER + HEIGHT + 2 * MARGIN;
    }

    Cell box(String id) {
        return Objects.requireNonNull(boxes.get(id));
    }

    /** The box that an edge leaves, and the lanes that it passes. */
    List<Cell> route(String from, String to) {
        List<Cell> route = Objects.requireNonNull(routes.get(from));
        int length = box(to).layer - box(from).layer;
        while (route.size() < length) {
            Cell last = route.get(route.size() - 1);
            Cell lane = new Cell(0, last.layer + 1);
            place(lane);
            connect(last, lane);
            route.add(lane);
        }
        return route.subList(0, length);
    }

    /** Puts each step in the first layer after its inputs, and then moves it down to just above its first reader. */
    private void assignLayers(List<StepSummary> steps) {
        for (StepSummary step : steps) {
            boxes.put(
                    step.id(),
                    new Cell(
                            WIDTH,
                            sources(step).stream()
                                    .mapToInt(source -> box(source).layer + 1)
                                    .max()
                                    .orElse(0)));
        }
        Map<String, Integer> latest = new HashMap<>();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Cell box = box(steps.get(i).id());
            box.layer = latest.getOrDefault(steps.get(i).id(), box.layer);
            sources(steps.get(i)).forEach(source -> latest.merge(source, box.layer - 1, Math::min));
        }
    }

    private void place(Cell cell) {
        while (layers.size() <= cell.layer) {
            layers.add(new ArrayList<>());
        }
        layers.get(cell.layer).add(cell);
    }

    private static void connect(Cell upper, Cell lower) {
        upper.below.add(lower);
        lower.above.add(upper);
    }

    /**
     * Removes overlaps in a layer. Each cell ends halfway between where pushing all cells right and pushing them all
     * left would put it.
     */
    private static void spread(List<Cell> layer) {
        double edge = Double.NEGATIVE_INFINITY;
        for (Cell cell : layer) {
            cell.centre = Math.max(cell.preferredCentre, edge + cell.width / 2.0);
            edge = cell.centre + cell.width / 2.0 + GAP;
        }
        edge = Double.POSITIVE_INFINITY;
        for (int i = layer.size() - 1; i >= 0; i--) {
            Cell cell = layer.get(i);
            double leftward = Math.min(cell.preferredCentre, edge - cell.width / 2.0);
            edge = leftward - cell.width / 2.0 - GAP;
            cell.centre = (cell.centre + leftward) / 2;
        }
    }
}
