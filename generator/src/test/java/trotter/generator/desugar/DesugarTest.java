package trotter.generator.desugar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesugarTest {
    private static final String EVERY_KIND = """
            private long offset = 1;
            private Sample() {}
            private long shifted(long n) { return n + offset; }
            interface Named { default Supplier<String> greeting() { return () -> "hello " + this.name(); } String name(); }
            class Inner { LongUnaryOperator twice() { return n -> shifted(shifted(n)); } }
            static Runnable constant() { return () -> {}; }
            public static String run() {
                double captured = 0.5;
                Sample sample = ((Supplier<Sample>) Sample::new).get();
                List<Object> results = new ArrayList<>();
                Consumer<Object> ignoresResult = results::add;
                LongConsumer ignoresLong = sample::shifted;
                ignoresLong.accept(1);
                ignoresResult.accept(((Function<Integer, Long>) sample::shifted).apply(2));
                results.add(((IntToDoubleFunction) sample::shifted).applyAsDouble(3));
                results.add(((ToLongFunction<Character>) sample::shifted).applyAsLong('a'));
                results.add(((ToIntFunction<Supplier<Integer>>) Supplier::get).applyAsInt(() -> 7));
                results.add(((Function<String, Boolean>) String::isEmpty).apply(""));
                results.add(((IntFunction<Object>) Objects::toString).apply(5));
                results.add(((IntFunction<int[]>) int[]::new).apply(4).length);
                results.add(((DoubleSupplier) () -> captured + sample.offset).getAsDouble());
                results.add(((Named) () -> "you").greeting().get());
                results.add(sample.new Inner().twice().applyAsLong(0));
                results.add(constant() == constant());
                return results.toString();
            }
            """;

    @TempDir
    Path folder;

    @Test
    void lambdasMeanWhatTheyDid() throws Exception {
        compile(EVERY_KIND);
        String expected = "[3, 4.0, 98, 7, true, 5, 4, 1.5, hello you, 2, true]";
        assertThat(run()).isEqualTo(expected);
        desugar();
        desugar();
        assertThat(run()).isEqualTo(expected);
        assertThat(folder.resolve("Sample$Inner$$Lambda$0.class")).exists();
        assertThat(Files.readString(folder.resolve("Sample$Inner.class"), StandardCharsets.ISO_8859_1))
                .doesNotContain("metafactory");
    }

    @Test
    void recordsCompareAndHashAsTheyDid() throws Exception {
        compile("""
                record Point(long x, double y, String name) {}
                public static String run() {
                    Point point = new Point(1L << 40, Double.NaN, null);
                    return List.of(point.hashCode(), point.equals(new Point(1L << 40, Double.NaN, null)), point.equals(null),
                            point.equals(new Point(1L << 40, Double.NaN, "")), new Point(0, 0.0, "").equals(new Point(0, -0.0, ""))).toString();
                }
                """);
        Object before = run();
        desugar();
        assertThat(run()).isEqualTo(before).asString().endsWith("true, false, false, false]");
    }

    @Test
    void theClassesOfLambdasThatAreGoneAreRemoved() throws Exception {
        compile(EVERY_KIND);
        desugar();
        compile("public static String run() { return ((Supplier<String>) () -> \"new\").get(); }");
        desugar();
        assertThat(run()).isEqualTo("new");
        assertThat(folder.resolve("Sample$$Lambda$1.class")).doesNotExist();
    }

    private void compile(String members) throws IOException {
        Path source = Files.writeString(
                folder.resolve("Sample.java"),
                "import java.util.*; import java.util.function.*; public class Sample {" + members + "}");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "--release", "17", source.toString()))
                .isZero();
    }

    private void desugar() throws IOException {
        Desugar.main(new String[] {folder.toString()});
    }

    private Object run() throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            return loader.loadClass("Sample").getMethod("run").invoke(null);
        }
    }
}
