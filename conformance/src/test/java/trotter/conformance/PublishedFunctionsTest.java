package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.NotFoundException;
import javassist.bytecode.ConstPool;
import org.apache.pig.EvalFunc;
import org.apache.pig.LoadFunc;
import org.apache.pig.StoreFuncInterface;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.compat.code.UserCode;
import trotter.language.setting.Settings;

/** Links every class of the published piggybank and DataFu jars against our API. */
class PublishedFunctionsTest {
    /** Libraries that Apache Pig lacks too, so that users register them. */
    private static final List<String> USERS_OWN = List.of(
            "org/apache/commons/math/",
            "opennlp/",
            "com/clearspring/",
            "it/unimi/",
            "org/apache/hadoop/hive/",
            "nl/basjes/");

    @ParameterizedTest
    @ValueSource(strings = {"piggybank.jar", "datafu.jar"})
    void everyFunctionLoaderAndStorerLoads(String jar) throws IOException {
        List<String> loaded = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        try (UserCode code = new UserCode(getClass().getClassLoader())) {
            code.addJar(Workspace.PUBLISHED.resolve(jar));
            ClassLoader loader = code.planning(Settings.DEFAULTS).loader();
            for (String name : classesIn(jar)) {
                try {
                    Class<?> type = Class.forName(name, false, loader);
                    if (Modifier.isPublic(type.getModifiers())
                            && !Modifier.isAbstract(type.getModifiers())
                            && (EvalFunc.class.isAssignableFrom(type)
                                    || LoadFunc.class.isAssignableFrom(type)
                                    || StoreFuncInterface.class.isAssignableFrom(type))) {
                        assertThat(Class.forName(name, true, loader).getMethods())
                                .as(name)
                                .noneMatch(method -> Modifier.isAbstract(method.getModifiers()));
                        loaded.add(name);
                    }
                } catch (ClassNotFoundException | LinkageError failure) {
                    if (USERS_OWN.stream().noneMatch(String.valueOf(failure.getMessage())::contains)) {
                        refused.add(name + ": " + failure);
                    }
                }
            }
        }
        assertThat(refused).isEmpty();
        assertThat(loaded).hasSizeGreaterThan(100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"piggybank.jar", "datafu.jar"})
    void everyReferenceToTheApiResolves(String jar) throws IOException, NotFoundException {
        ClassPool pool = new ClassPool(true);
        pool.appendClassPath(Workspace.PUBLISHED.resolve(jar).toString());
        Set<String> unresolved = new TreeSet<>();
        for (String name : classesIn(jar)) {
            CtClass type = pool.get(name);
            type.getRefClasses().stream()
                    .filter(other -> other.startsWith("org.apache.pig.") && pool.find(other) == null)
                    .forEach(unresolved::add);
            ConstPool constants = type.getClassFile2().getConstPool();
            for (int i = 1; i < constants.getSize(); i++) {
                if (constants.getTag(i) >= ConstPool.CONST_Fieldref
                        && constants.getTag(i) <= ConstPool.CONST_InterfaceMethodref) {
                    String owner = constants.getClassInfo(constants.getMemberClass(i));
                    int member = constants.getMemberNameAndType(i);
                    String wanted = constants.getUtf8Info(constants.getNameAndTypeName(member))
                            + constants.getUtf8Info(constants.getNameAndTypeDescriptor(member));
                    // A jar's own class may inherit the member from ours.
                    if (owner.matches("(org\\.apache\\.pig|datafu\\.pig)\\..*") && !has(pool, owner, wanted)) {
                        unresolved.add(owner + "#" + wanted);
                    }
                }
            }
        }
        assertThat(unresolved).isEmpty();
    }

    private static boolean has(ClassPool pool, String owner, String member) {
        CtClass type = pool.getOrNull(owner);
        if (type == null) {
            return USERS_OWN.stream().anyMatch(owner.replace('.', '/')::startsWith);
        }
        var file = type.getClassFile2();
        return file.getMethods().stream().anyMatch(method -> member.equals(method.getName() + method.getDescriptor()))
                || file.getFields().stream().anyMatch(field -> member.equals(field.getName() + field.getDescriptor()))
                || (!member.startsWith("<init>")
                        && ((file.getSuperclass() != null && has(pool, file.getSuperclass(), member))
                                || Arrays.stream(file.getInterfaces()).anyMatch(parent -> has(pool, parent, member))));
    }

    /** Without the renamed libraries that DataFu bundles. */
    private static List<String> classesIn(String jar) throws IOException {
        try (ZipFile entries = new ZipFile(Workspace.PUBLISHED.resolve(jar).toFile())) {
            return entries.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.matches("(org/apache|datafu)/pig/.*\\.class"))
                    .map(name -> name.replace(".class", "").replace('/', '.'))
                    .toList();
        }
    }
}
